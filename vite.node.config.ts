import { readFileSync } from 'node:fs'
import { defineConfig } from 'vite'

// Everything that runs as plain Node: the command line, the core's host process and the readers.
export default defineConfig({
  logLevel: 'warn',
  publicDir: false,
  plugins: [
    {
      name: 'ocr-data',
      generateBundle() {
        for (const code of ['eng', 'chi_sim']) {
          const source = readFileSync(`node_modules/@tesseract.js-data/${code}/4.0.0_best_int/${code}.traineddata.gz`)
          this.emitFile({ type: 'asset', fileName: `ocr/${code}.traineddata.gz`, source })
        }
      },
    },
  ],
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'out/cli',
    rolldownOptions: {
      input: {
        pincite: 'src-main/cli/pincite.ts',
        'core-process': 'src-main/desktop/core-process.ts',
        'reader-process': 'src-main/core/formats/reader-process.ts',
      },
      output: { chunkFileNames: 'chunks/[name]-[hash].js' },
    },
  },
})
