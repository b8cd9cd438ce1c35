import { Archive, ArchiveRestore, Download, FolderOpen, Trash2, Upload } from 'lucide-react'
import { counted, formatBytes } from '../../src-main/contract/wording'
import { shell } from '../core'
import { say, t } from '../preferences'
import { useStatus } from '../state/status'
import { report } from '../ui/Alerts'
import { Button } from '../ui/Button'
import { backUp, erase, exportIndex, importIndex, restore } from './data-actions'
import { KeptCopies } from './KeptCopies'
import { RepairButton } from './Repair'
import { Job, Section } from './Section'

export function DataPage() {
  const status = useStatus((state) => state.status)
  if (!status) return null
  const { documents, bytes } = status.library
  return (
    <>
      <Section
        title={t('Where your data is')}
        help={t('Copies of your files, their text and your chats are kept here, unencrypted.')}
      >
        <div className="options option">
          <span className="fill">
            <strong>{status.home}</strong>
            <span className="muted">
              {say(counted(documents, 'document'))} · {formatBytes(bytes)}
            </span>
          </span>
          <Button icon={FolderOpen} onClick={() => shell({ action: 'reveal', docId: null }).catch(report)}>
            {t('Show')}
          </Button>
        </div>
      </Section>
      <KeptCopies />
      <Section title={t('Backup')} help={t('A backup is a folder with the whole library: documents, index and chats.')}>
        <div className="row">
          <Job name="backup">
            <Button icon={Archive} onClick={backUp}>
              {t('Back up…')}
            </Button>
            <Button icon={ArchiveRestore} onClick={restore}>
              {t('Restore…')}
            </Button>
          </Job>
        </div>
      </Section>
      <Section
        title={t('Repair')}
        help={t('Checks the database. If it is damaged, rebuilds it from the library’s copies of your files.')}
      >
        <RepairButton />
      </Section>
      <Section title="LlamaIndex" help={t('Exchange the index with Python LlamaIndex, as a persist folder.')}>
        <div className="row">
          <Job name="index">
            <Button icon={Upload} onClick={exportIndex}>
              {t('Export…')}
            </Button>
            <Button icon={Download} onClick={importIndex}>
              {t('Import…')}
            </Button>
          </Job>
        </div>
      </Section>
      <Section title={t('Erase')}>
        <div className="row">
          <Button icon={Trash2} className="danger" onClick={erase}>
            {t('Erase the library…')}
          </Button>
        </div>
      </Section>
    </>
  )
}
