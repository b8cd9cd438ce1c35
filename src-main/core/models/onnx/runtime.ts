import type * as Ort from 'onnxruntime-web'
import type { Runtime } from '../../../contract/status'

/** On Windows the native runtime reports to the system's event tracing, and cannot be told not to. */
const MAY_BE_NATIVE = process.platform !== 'win32'

function loadNative(): Promise<typeof Ort | null> {
  // The native library reads this as it loads. Without it, it sends telemetry to Microsoft.
  process.env.ORT_DISABLE_TELEMETRY = '1'
  const optional = 'onnxruntime-node'
  return import(/* @vite-ignore */ optional).catch(() => null)
}

let usual: Promise<Runtime> | undefined

/** Only loading the native library shows whether it runs here. */
export function usualRuntime(): Promise<Runtime> {
  usual ??= MAY_BE_NATIVE ? loadNative().then((native) => (native ? 'native' : 'wasm')) : Promise.resolve('wasm')
  return usual
}

export const loadRuntime = async (kind: Runtime): Promise<typeof Ort> =>
  (kind === 'native' && (await loadNative())) || (await import('onnxruntime-web'))

/** ONNX Runtime has a binary for this system, so WASM means that the installation lacks it. */
export const COULD_BE_NATIVE =
  process.platform === 'linux' || (process.platform === 'darwin' && process.arch === 'arm64')
