import { Trash2 } from 'lucide-react'
import type { Kept } from '../../src-main/contract/library'
import { formatBytes } from '../../src-main/contract/wording'
import { reload } from '../chat/store'
import { remove } from '../library/actions'
import { t } from '../preferences'
import { useLibrary } from '../state/library'
import { showTable } from '../table/store'
import { report } from '../ui/Alerts'
import { IconButton } from '../ui/IconButton'
import { useCall } from '../ui/useCall'
import { closeTab } from '../viewer/store'
import { Section } from './Section'

async function removeCopy(copy: Kept): Promise<void> {
  if (!(await remove([copy]))) return
  closeTab(copy.docId)
  await Promise.all([reload().catch(report), showTable()])
}

/** Copies that the library no longer lists. This is the one place where they can be seen and deleted. */
export function KeptCopies() {
  const documents = useLibrary((library) => library.documents)
  const kept = useCall('library.kept', {}, documents) ?? []
  if (kept.length === 0) return null
  return (
    <Section
      title={t('Kept for old citations')}
      help={t(
        'These files have changed or gone. Each copy stays while a chat, a table or a note cites it, or as one of a watched file’s last five versions.',
      )}
    >
      <ul className="options" aria-label={t('Kept for old citations')}>
        {kept.map((copy) => (
          <li key={copy.docId} className="option">
            <span className="fill">
              <strong className="truncate">{copy.doc}</strong>
              <span className="muted">{formatBytes(copy.bytes)}</span>
            </span>
            <IconButton icon={Trash2} label={t('Remove {}', copy.doc)} onClick={() => removeCopy(copy)} />
          </li>
        ))}
      </ul>
    </Section>
  )
}
