import { toProblem } from '../../../contract/errors'
import { type Notice, notice } from '../../../contract/notice'
import { type Document, type DraftBlock, draftsOf } from '../../text/document/document'
import { heading } from '../flow/lines'
import { MAX_FILE_BYTES, tooLarge } from '../limits'
import type { Reading } from '../reading'
import { countMembers } from './zip'

export type Member = { name: string; size?: number; read(): Promise<Buffer> }

/** A member's blocks under its name. Its pages are not the container's, so they go into the name of the part. */
function nested(name: string, member: Document): DraftBlock[] {
  const blocks = draftsOf(member).map(({ lines, part, ...role }) => ({
    ...role,
    ...(role.kind === 'heading' && { level: (role.level ?? 1) + 2 }),
    part: [name, part, member.pages.length > 1 && `p. ${lines[0]?.page}`].filter(Boolean).join(', '),
    lines: lines.map(({ cellAreas: _cellAreas, ...line }) => ({ ...line, page: null, boxes: [] })),
  }))
  return [{ ...heading(name, 2), part: name }, ...blocks]
}

/** Reads the files inside another. One that cannot be read becomes a warning; a limit that is passed ends them all. */
export async function readMembers(reading: Reading, members: readonly Member[]) {
  countMembers(reading, members.length)
  const parts: DraftBlock[][] = []
  const warnings: Notice[] = []
  const failures: unknown[] = []
  for (const [i, { name, size = 0, read }] of members.entries()) {
    reading.onPages(i, members.length)
    // Unlike the limits on the whole, this one leaves the other members to be read.
    if (size > MAX_FILE_BYTES) {
      failures.push(tooLarge(size))
      warnings.push(notice('archive.memberUnread', { name, reason: tooLarge(size).notice }))
      continue
    }
    try {
      const member = await reading.readMember(await read(), name.split('/').at(-1) ?? name)
      parts.push(nested(name, member))
      warnings.push(...member.warnings.map((reason) => notice('about', { name, reason })))
    } catch (error) {
      const { code, message } = toProblem(error)
      if (code === 'file_too_large') throw error
      failures.push(error)
      if (code !== 'file_empty') warnings.push(notice('archive.memberUnread', { name, reason: message }))
    }
  }
  return { blocks: parts.flat(), warnings, failures }
}
