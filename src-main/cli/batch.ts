import { createInterface } from 'node:readline'
import { z } from 'zod'
import { Message } from '../contract/answer'
import { failureOfFile, PinciteError, toProblem } from '../contract/errors'
import { verbatim } from '../contract/notice'
import { inEnglish } from '../contract/words'
import { decodeText } from '../core/formats/decode'
import { readUserFile } from '../core/ingest/files'
import type { Session } from './session'

const BatchLine = z.object({
  text: z.string(),
  docs: z.array(z.string()).nullish(),
  history: z.array(Message).nullish(),
})

export type BatchRequest = { text: string; docs?: string[]; history?: Message[] }

async function linesOf(file: string, signal: AbortSignal): Promise<AsyncIterable<string> | string[]> {
  if (file === '-') return createInterface({ input: process.stdin, crlfDelay: Number.POSITIVE_INFINITY, signal })
  const bytes = await readUserFile(file).catch((error) => {
    throw failureOfFile(file, error)
  })
  return decodeText(bytes).text.split('\n')
}

function parseJson(line: string): unknown {
  try {
    return JSON.parse(line.replace(/^\ufeff/, ''))
  } catch {
    return undefined
  }
}

/** Gives one output line for each input line, in order and with the same id. A line that fails does so alone. */
export async function runBatch(
  { terminal, signal }: Session,
  file: string,
  run: (request: BatchRequest) => Promise<object>,
): Promise<void> {
  terminal.useJson()
  let number = 0
  for await (const line of await linesOf(file, signal)) {
    number++
    signal.throwIfAborted()
    if (!line.trim()) continue
    const json = parseJson(line)
    const id = typeof json === 'object' && json !== null && 'id' in json ? json.id : undefined
    try {
      const { data } = BatchLine.safeParse(json)
      if (!data)
        throw new PinciteError(
          'usage',
          verbatim(`Line ${number} is not JSON of the form {"id", "text", "docs"?, "history"?}.`),
        )
      const result = await run({
        text: data.text,
        ...(data.docs && { docs: data.docs }),
        ...(data.history && { history: data.history }),
      })
      terminal.result({ id, ...result }, String)
    } catch (error) {
      terminal.fail({ id, error: inEnglish(toProblem(error)) })
    }
  }
}
