import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'
import { viteStaticCopy } from 'vite-plugin-static-copy'

// pdf.js fetches these as it needs them. Its script engine (quickjs) is left out on purpose.
const PDF_ASSETS = { cmaps: '*', standard_fonts: '*', iccs: '*', wasm: '{jbig2,openjpeg,qcms}*' }

const license = { fileName: 'licences.md' }

export default defineConfig({
  main: { build: { license, rolldownOptions: { input: { index: 'src-main/desktop/main.ts' } } } },
  preload: {
    // A sandboxed preload cannot import ES modules.
    build: { rolldownOptions: { input: { index: 'src-main/desktop/preload.ts' }, output: { format: 'cjs' } } },
  },
  renderer: {
    root: 'src-renderer',
    build: { minify: true, license, rolldownOptions: { input: 'src-renderer/index.html' } },
    plugins: [
      react(),
      viteStaticCopy({
        silent: true,
        targets: Object.entries(PDF_ASSETS).map(([folder, files]) => ({
          src: `../node_modules/pdfjs-dist/${folder}/${files}`,
          dest: `pdfjs/${folder}`,
          rename: { stripBase: true },
        })),
      }),
    ],
  },
})
