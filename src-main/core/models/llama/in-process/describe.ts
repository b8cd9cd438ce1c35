import { statSync } from 'node:fs'
import { totalmem } from 'node:os'
import { basename } from 'node:path'
import { GgufInsights, readGgufFileInfo } from 'node-llama-cpp'
import { PinciteError } from '../../../../contract/errors'
import { type Notice, notice } from '../../../../contract/notice'
import { formatBytes } from '../../../../contract/wording'
import type { GgufTraits } from '../messages'
import type { Runtime } from './runtime'

const ASSUMED_CONTEXT_TOKENS = 8192
/** Beside its weights, a model needs its window, and the system and the app need room too. */
const OTHER_BYTES = 1.5e9

/** Reads a model's header, and throws if the file is no chat model, is cut short, or could never fit in memory. */
export async function describeGguf({ llama, gpu }: Runtime, path: string): Promise<GgufTraits> {
  const name = basename(path)
  const refusal = (reason: Notice) => new PinciteError('model_refused', reason)
  const info = await readGgufFileInfo(path, { sourceType: 'filesystem', logWarnings: false }).catch(() => null)
  // The library reads zeros past the end of a header that is cut, which gives tensors with no name.
  if (!info?.fullTensorInfo?.at(-1)?.name) throw refusal(notice('model.notGguf', { name }))
  const insights = await GgufInsights.from(info, llama)
  if (info.architectureMetadata.pooling_type !== undefined || !info.metadata.tokenizer)
    throw refusal(notice('model.notChat', { model: name }))

  const { size } = statSync(path)
  const whole = insights.modelSize
  if (info.splicedParts === 1 && size < whole)
    throw refusal(notice('model.cut', { name, size: formatBytes(size), whole: formatBytes(whole) }))
  const vram = gpu ? await llama.getVramState() : null
  const memory = totalmem() + (vram ? vram.total - vram.unifiedSize : 0)
  if (whole + OTHER_BYTES > memory)
    throw refusal(
      notice('model.tooLarge', { name, needed: formatBytes(whole + OTHER_BYTES), memory: formatBytes(memory) }),
    )

  const { languages } = info.metadata.general as { languages?: unknown }
  return {
    parameters: insights.totalParameters || null,
    contextTokens: insights.trainContextSize ?? ASSUMED_CONTEXT_TOKENS,
    languages: Array.isArray(languages) ? languages.map(String) : null,
  }
}
