import { globSync, readFileSync } from 'node:fs'
import { defineConfig } from 'vite'

const LIBRARY = 'node_modules/node-llama-cpp'
const { version } = JSON.parse(readFileSync(`${LIBRARY}/package.json`, 'utf8'))

// The built-in engine's process. As a dependency, node-llama-cpp would have npm install its CUDA builds, so it is
// bundled. It finds its data at ../llama and its version at ../../package.json, hence the layout.
export default defineConfig({
  logLevel: 'warn',
  publicDir: false,
  plugins: [
    {
      name: 'engine-data',
      generateBundle() {
        this.emitFile({ type: 'asset', fileName: 'package.json', source: JSON.stringify({ type: 'module', version }) })
        for (const path of globSync('llama/{binariesGithubRelease,llama.cpp.info}.json', { cwd: LIBRARY }))
          this.emitFile({ type: 'asset', fileName: `lib/${path}`, source: readFileSync(`${LIBRARY}/${path}`) })
      },
    },
  ],
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'out/engine',
    license: { fileName: 'licences.md' },
    rolldownOptions: {
      input: { 'engine-process': 'src-main/core/processes/engine-process.ts' },
      external: [/^@node-llama-cpp\//, /^@reflink\//, 'electron'],
      output: {
        entryFileNames: 'lib/dist/[name].js',
        chunkFileNames: 'lib/dist/[name].js',
        // It tries each binary in a process that it starts from the file of this name.
        codeSplitting: { groups: [{ name: 'testBindingBinary', test: /testBindingBinary/ }] },
      },
    },
  },
})
