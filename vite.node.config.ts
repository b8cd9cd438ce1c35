import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { defineConfig } from 'vite'

const { dependencies, optionalDependencies } = JSON.parse(readFileSync('package.json', 'utf8'))

// Everything that runs as plain Node: the command line, the package's entry point, the core's processes and the workers.
export default defineConfig({
  logLevel: 'warn',
  publicDir: false,
  plugins: [
    {
      name: 'types-and-ocr-data',
      generateBundle() {
        this.emitFile({ type: 'asset', fileName: 'index.d.ts', source: readFileSync('src-main/api/published.d.ts') })
        for (const code of ['eng', 'chi_sim']) {
          const source = readFileSync(`node_modules/@tesseract.js-data/${code}/4.0.0_best_int/${code}.traineddata.gz`)
          this.emitFile({ type: 'asset', fileName: `ocr/${code}.traineddata.gz`, source })
        }
      },
    },
  ],
  resolve: {
    alias: {
      'js-tiktoken': resolve('src-main/core/models/no-tiktoken.ts'),
      'sync-fetch': resolve('src-main/core/references/no-fetch.ts'),
      'node-fetch': resolve('src-main/core/references/no-fetch.ts'),
    },
  },
  // Only what has a binary or files of its own stays outside the bundle.
  ssr: { noExternal: true, external: Object.keys({ ...dependencies, ...optionalDependencies }) },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'out/cli',
    license: { fileName: 'licences.md' },
    rolldownOptions: {
      input: {
        pincite: 'src-main/cli/pincite.ts',
        index: 'src-main/api/index.ts',
        'library-process': 'src-main/api/library-process.ts',
        'core-process': 'src-main/desktop/core-process.ts',
        'worker-process': 'src-main/core/processes/worker-process.ts',
        minder: 'src-main/core/processes/minder.ts',
      },
      output: { chunkFileNames: 'chunks/[name]-[hash].js' },
    },
  },
})
