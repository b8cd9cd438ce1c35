const packages = (...names) => `node_modules/(?:${names.join('|')})/`
const core = (...folders) => `^src-main/core/(?:${folders.join('|')})/`
const renderer = (...folders) => `^src-renderer/(?:${folders.join('|')})/`
const CONTRACT = '^src-main/contract/'

// Lowest first. A folder may import itself and those on the lines above it, but not one on its own line.
const CORE_LAYERS = [
  [core('text'), core('base')],
  [core('store')],
  [core('workers')],
  [core('formats'), core('network')],
  [core('models')],
  [core('evidence')],
  [core('ingest')],
  [core('library')],
  [core('search')],
  [core('check')],
  [core('calculate'), core('compare'), core('references')],
  [core('chat')],
  [core('table'), core('interchange')],
  [core('notes')],
  [core('agent')],
  ['^src-main/core/(?:core|services)\\.ts$'],
  [core('processes')],
]
const WINDOW_LAYERS = [
  ['^src-renderer/(?:core|preferences|layout|bridge\\.d)\\.ts$'],
  [renderer('ui')],
  [renderer('state')],
  [renderer('viewer')],
  [renderer('library')],
  [renderer('chat')],
  [renderer('notes'), renderer('search'), renderer('check'), renderer('table'), renderer('compare')],
  [renderer('settings')],
  [renderer('commands')],
  ['^src-renderer/(?:[A-Z]\\w*|main)\\.tsx$|^src-renderer/\\w+\\.css$'],
]
const FRONTS = ['api', 'mcp', 'desktop', 'cli'].map((name) => `^src-main/${name}/`)

const inOrder = (layers) =>
  layers.flatMap((layer, height) =>
    layer.map((path) => ({ from: { path }, to: { path: [path, CONTRACT, ...layers.slice(0, height).flat()] } })),
  )

/** Only files matching `owners` may import what matches `path`. */
const owned = (name, path, owners) => ({ name, severity: 'error', from: { pathNot: owners }, to: { path } })

const PLACED = [CONTRACT, ...CORE_LAYERS.flat(), ...WINDOW_LAYERS.flat(), ...FRONTS]

module.exports = {
  // Whatever is not allowed here is an error, and so is every import by a file that has no place.
  allowedSeverity: 'error',
  allowed: [
    { from: { path: PLACED }, to: { pathNot: '^src-' } },
    { from: { path: CONTRACT }, to: { path: CONTRACT } },
    ...inOrder(CORE_LAYERS),
    ...inOrder(WINDOW_LAYERS),
    ...FRONTS.map((path) => ({ from: { path }, to: { path: [path, CONTRACT, '^src-main/core/'] } })),
    { from: { path: '^src-main/cli/' }, to: { path: '^src-main/mcp/' } },
  ],
  forbidden: [
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
    {
      name: 'no-node-in-portable-code',
      severity: 'error',
      // The language detector is loaded on first use, which only `require` can do without waiting.
      from: { path: `^src-renderer/|${CONTRACT}|${core('text')}`, pathNot: 'latin-language\\.ts$' },
      to: { dependencyTypes: ['core'] },
    },
    owned('electron-in-desktop', packages('electron'), '^src-main/desktop/'),
    owned('sql-in-store', packages('better-sqlite3', '@types/better-sqlite3'), core('store')),
    owned('store-behind-the-core', core('store'), '^src-main/core/'),
    owned(
      'connections-in-network',
      `^(?:node:)?(?:net|tls|dgram|dns|https?|http2)$|${packages('undici')}`,
      `${core('network')}|^src-main/core/agent/serve.ts$`,
    ),
    owned('ollama-in-its-engine', packages('ollama', '@llamaindex/ollama'), core('models/ollama')),
    owned('llama-in-its-process', packages('node-llama-cpp'), core('models/llama/in-process')),
    owned('engine-out-of-the-core', core('models/llama/in-process'), core('models/llama/in-process', 'processes')),
    owned('onnx-in-its-engine', packages('onnxruntime-(?:node|web|common)'), core('models/onnx')),
    owned('engines-behind-the-ports', core('models/(?:ollama|openai)'), core('models')),
    owned('a2a-in-agent', packages('@a2a-js/sdk', 'express', '@types/express'), core('agent')),
    owned('mcp-in-its-place', packages('@modelcontextprotocol/sdk'), '^src-main/mcp/'),
    owned(
      'llamaindex-in-its-place',
      packages('llamaindex', '@llamaindex/(?:core|workflow)'),
      core('search', 'chat', 'models'),
    ),
    owned('liteparse-in-formats', packages('@llamaindex/liteparse'), core('formats')),
    owned('pdfjs-in-viewer-and-formats', packages('pdfjs-dist'), `^src-renderer/viewer/|${core('formats')}`),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default', 'types'] },
  },
}
