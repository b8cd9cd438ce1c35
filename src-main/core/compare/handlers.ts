import type { Input } from '../../contract/methods'
import type { Handlers } from '../base/calls'
import { resolveVersion } from '../library/scope'
import type { Db } from '../store/connection'

// Slow to import, so kept off the start-up path.
async function compared(db: Db, { before, after }: Input<'compare'>) {
  const { compareVersions } = await import('./compare')
  return compareVersions(db, resolveVersion(db, before), resolveVersion(db, after))
}

export const compareHandlers = {
  async compare({ db }, versions) {
    const { rows: _rows, ...result } = await compared(db, versions)
    return result
  },
  'compare.view': ({ db }, versions) => compared(db, versions),
  async 'compare.redline'({ db }, versions) {
    const { redlineOf } = await import('./redline')
    return { base64: (await redlineOf(await compared(db, versions))).toString('base64') }
  },
} satisfies Handlers<{ db: Db }>
