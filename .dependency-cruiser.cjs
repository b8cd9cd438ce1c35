const packages = (...names) => `node_modules/(?:${names.join('|')})/`
const core = (...folders) => `^src-main/core/(?:${folders.join('|')})/`

/** Only files matching `owners` may import what matches `path`. */
const owned = (name, path, owners) => ({ name, severity: 'error', from: { pathNot: owners }, to: { path } })
/** Files matching `from` may import only the parts of the project that match `allowed`. */
const confined = (name, from, allowed) => ({
  name,
  severity: 'error',
  from: { path: from },
  to: { path: '^src-', pathNot: allowed },
})

module.exports = {
  forbidden: [
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
    confined('contract-stands-alone', '^src-main/contract/', '^src-main/contract/'),
    confined('window-knows-only-the-contract', '^src-renderer/', '^src-renderer/|^src-main/contract/'),
    confined('core-knows-no-front', '^src-main/core/', '^src-main/(?:core|contract)/'),
    confined('text-logic-is-pure', core('language', 'document'), `${core('language', 'document')}|^src-main/contract/`),
    confined(
      'store-is-below-the-features',
      core('store'),
      `${core('store', 'language', 'document')}|^src-main/core/move-file|^src-main/contract/`,
    ),
    {
      name: 'no-node-in-portable-code',
      severity: 'error',
      from: { path: `^src-renderer/|^src-main/contract/|${core('language', 'document')}` },
      to: { dependencyTypes: ['core'] },
    },
    owned('electron-in-desktop', packages('electron'), '^src-main/desktop/'),
    owned('sql-in-store', packages('better-sqlite3', '@types/better-sqlite3'), core('store')),
    owned('store-behind-the-core', core('store'), '^src-main/core/'),
    owned(
      'network-in-models',
      `^(?:node:)?(?:net|tls|dgram|dns|https?|http2)$|${packages('undici', 'ollama', '@llamaindex/ollama')}`,
      `${core('models')}|^src-main/core/agent/serve.ts$`,
    ),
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
