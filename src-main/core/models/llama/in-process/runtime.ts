import { availableParallelism } from 'node:os'
import { getLlama, type Llama, LlamaLogLevel } from 'node-llama-cpp'
import { PinciteError, reasonOf } from '../../../../contract/errors'
import { notice } from '../../../../contract/notice'

export type Runtime = {
  llama: Llama
  threads: number
  /** The name of the graphics processor in use. */
  gpu: string | null
  /** llama.cpp's first error since the last call of this. What it throws says only that it failed. */
  takeComplaint(): string | null
}

export async function startRuntime(mayUseGpu: boolean): Promise<Runtime> {
  let complaint: string | null = null
  const llama = await getLlama({
    gpu: mayUseGpu && { type: 'auto', exclude: ['cuda'] },
    build: 'never',
    skipDownload: true,
    progressLogs: false,
    logLevel: LlamaLogLevel.error,
    logger(_level, message) {
      complaint ??= message.trim()
    },
  }).catch((error) => {
    throw new PinciteError('model_failed', notice('model.engineMissing', { reason: reasonOf(error) }), { cause: error })
  })
  return {
    llama,
    // The default is at least four, which on fewer cores is many times slower.
    threads: Math.max(1, Math.min(llama.cpuMathCores, availableParallelism())),
    gpu: (llama.gpu && (await llama.getGpuDeviceNames())[0]) || null,
    takeComplaint() {
      const taken = complaint
      complaint = null
      return taken
    },
  }
}
