import { PinciteError, toProblem } from '../../../contract/errors'
import { notice } from '../../../contract/notice'
import { numberLines } from '../../text/document/document'
import type { Read, Reading } from '../reading'
import { readMembers } from './members'
import { openZip } from './zip'

/** What the system adds to a folder, and Office lock files. */
const CLUTTER = /(?:^|\/)(?:__MACOSX\/|\.[^/.]|~\$|Thumbs\.db$|desktop\.ini$)/i

export async function readArchive(reading: Reading): Promise<Read> {
  const members = (await openZip(reading)).filter(({ name }) => !CLUTTER.test(name))
  const { blocks, warnings, failures } = await readMembers(reading, members)
  if (blocks.length > 0) return { ...numberLines(blocks), warnings }
  const locked = failures.find((error) => toProblem(error).code === 'file_locked')
  const isTooLarge = failures.some((error) => toProblem(error).code === 'file_too_large')
  throw (
    locked ??
    new PinciteError(
      isTooLarge ? 'file_too_large' : 'file_unsupported',
      notice('several', { reason: [notice('archive.nothingReadable'), ...warnings.slice(0, 1)] }),
    )
  )
}
