import { defineConfig } from 'vite'

// Everything that runs as plain Node: the command line, the core's host process and the readers.
export default defineConfig({
  logLevel: 'warn',
  publicDir: false,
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
