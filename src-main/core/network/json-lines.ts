import { PinciteError } from '../../contract/errors'
import { notice } from '../../contract/notice'

/** A real line holds a word or a figure of progress. */
const MOST_LINE_CHARS = 2 ** 20

export const malformed = () => new PinciteError('model_failed', notice('server.malformed'))

export function parsedObject(line: string): object {
  try {
    const value: unknown = JSON.parse(line)
    if (typeof value === 'object' && value !== null) return value
  } catch {
    // The parser's own message quotes the line, which may hold anything.
  }
  throw malformed()
}

/** The objects of a streamed reply, one to a line. */
export async function* jsonLinesOf({ body }: Response): AsyncGenerator<object> {
  let held = ''
  for await (const text of body?.pipeThrough(new TextDecoderStream()) ?? []) {
    const lines = (held + text).split('\n')
    held = lines.pop() ?? ''
    for (const line of lines) if (line.trim()) yield parsedObject(line)
    if (held.length > MOST_LINE_CHARS) throw malformed()
  }
  if (held.trim()) yield parsedObject(held)
}
