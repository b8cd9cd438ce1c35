import type { Listed } from '../../src-main/contract/library'
import { call, pick } from '../core'
import { t } from '../preferences'
import { confirmDone, copy, report } from '../ui/Alerts'

export async function importReferences(): Promise<void> {
  for (const path of await pick('files'))
    await call('references.import', { path }).then(
      ({ matched, unmatched }) =>
        confirmDone(t('Documents matched: {}. Entries that fit none: {}.', matched.length, unmatched.length)),
      report,
    )
}

export const copyBibliography = (documents: readonly Listed[]) =>
  call('references.bibliography', { docs: documents.map(({ docId }) => docId) }).then(
    (entries) => copy(entries.join('\n')),
    report,
  )
