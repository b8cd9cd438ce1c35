import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Token } from 'node-llama-cpp'
import { writeBlankGguf } from '../blank-gguf'
import type { MachineSpeed } from '../messages'
import type { Runtime } from './runtime'

/** Three layers of a model of a few billion parameters. */
const SHAPE = { layers: 3, width: 2048 }
const PROMPT_TOKENS = 256
const RUNS = 3

/** Times the engine on a blank model, so that one can be recommended before any is downloaded. */
export async function timeMachine({ llama, threads, gpu }: Runtime): Promise<MachineSpeed> {
  const folder = mkdtempSync(join(tmpdir(), 'pincite-timing-'))
  try {
    const modelPath = join(folder, 'blank.gguf')
    const parameters = writeBlankGguf(modelPath, SHAPE)
    const model = await llama.loadModel({ modelPath, useMmap: false })
    const sequence = (await model.createContext({ contextSize: 2 * PROMPT_TOKENS, threads })).getSequence()
    let fastestMs = Number.POSITIVE_INFINITY
    for (let run = 0; run < RUNS; run++) {
      await sequence.clearHistory()
      const started = performance.now()
      // Asking for a token makes it wait for a graphics processor.
      for await (const _ of sequence.evaluate(new Array<Token>(PROMPT_TOKENS).fill(3 as Token))) break
      fastestMs = Math.min(fastestMs, performance.now() - started)
    }
    await model.dispose()
    // Of the last layer only the attention is worked out for every token.
    const billions = ((parameters / 1e9) * (SHAPE.layers - 0.75)) / SHAPE.layers
    return { speed: (billions * PROMPT_TOKENS * 1000) / fastestMs, gpu }
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 })
  }
}
