import { closeSync, globSync, openSync, readSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { importFaults } from './imports.mjs'
import { nameOf } from './targets.mjs'

const HEAD_BYTES = 1024

/** What must be there for each dependency to work, as patterns under node_modules. */
const NEEDED = {
  SQLite: 'better-sqlite3/prebuilds/*.node',
  liteparse: '@llamaindex/liteparse-*/*.node',
  PDFium: '@llamaindex/liteparse-*/*pdfium*',
  anydoc: '@firecrawl/anydoc-*/*.node',
  sharp: '@img/sharp-*/lib/*.node',
  libvips: '@img/sharp-*/lib/libvips*',
  'the canvas of pdf.js': '@napi-rs/canvas-*/*.node',
  'llama.cpp': '@node-llama-cpp/*/bins/*/llama-addon.node',
  'Node, for llama.cpp': 'node/bin/node*',
  'Tesseract (WASM)': 'tesseract.js-core/*.wasm',
  'ONNX Runtime (WASM)': 'onnxruntime-web/dist/ort-wasm-simd-threaded.wasm',
}
const NATIVE_ONNX = { 'ONNX Runtime': 'onnxruntime-node/bin/*/*/*/*.node' }

/** The system that a file's header says it is machine code for, as in "linux-x64". Null if it is none. */
export function systemOf(head) {
  const named = (os, machines, machine) => `${os}-${machines[machine] ?? 'other'}`
  if (head.toString('latin1', 0, 4) === '\x7fELF')
    return named('linux', { 62: 'x64', 183: 'arm64' }, head.readUInt16LE(18))
  if (head.readUInt32LE(0) === 0xfeedfacf) return named('darwin', { 7: 'x64', 12: 'arm64' }, head[4])
  const pe = head.toString('latin1', 0, 2) === 'MZ' ? head.readUInt32LE(0x3c) : HEAD_BYTES
  if (pe + 6 > HEAD_BYTES || head.toString('latin1', pe, pe + 4) !== 'PE\0\0') return null
  return named('win32', { 34404: 'x64', 43620: 'arm64' }, head.readUInt16LE(pe + 4))
}

function headOf(path) {
  const head = Buffer.alloc(HEAD_BYTES)
  const file = openSync(path)
  readSync(file, head)
  closeSync(file)
  return head
}

/** What is wrong with the binaries in a folder of packages: one is missing, is for another system, or would not load. */
export function nativeFaults(modules, target, supplied = []) {
  const find = (pattern) => globSync(pattern, { cwd: modules }).filter((path) => statSync(join(modules, path)).isFile())
  const missing = Object.entries({ ...NEEDED, ...(target.nativeOnnx && NATIVE_ONNX) })
    .filter(([, pattern]) => find(pattern).length === 0)
    .map(([name]) => `${name} has no binary for ${nameOf(target)}`)
  const systems = find('**/*').map((path) => ({ path, system: systemOf(headOf(join(modules, path))) }))
  const { own = [], foreign = [] } = Object.groupBy(
    systems.filter(({ system }) => system),
    ({ path, system }) => (system === nameOf(target) && !path.includes('musl') ? 'own' : 'foreign'),
  )
  return [
    ...missing,
    ...foreign.map(({ path }) => `${path} is for another system`),
    ...importFaults(
      modules,
      own.map(({ path }) => path),
      target,
      supplied,
    ),
  ]
}
