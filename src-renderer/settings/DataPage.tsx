import { Archive, ArchiveRestore, Download, FolderOpen, Trash2, Upload } from 'lucide-react'
import type { CallOptions } from '../../src-main/contract/methods'
import { count, formatBytes } from '../../src-main/contract/wording'
import { newChat, reload } from '../chat/store'
import { call, pick, shell } from '../core'
import { prefer, say, t } from '../preferences'
import { showTable } from '../table/store'
import { confirmDone, report } from '../ui/Alerts'
import { Button } from '../ui/Button'
import { askUser } from '../ui/Questions'
import { startAgent } from './agent'
import { RepairButton } from './Repair'
import { Job, Section } from './Section'
import { runJob, useStatus } from './store'

async function withFolder(
  job: string,
  done: string,
  work: (path: string, options: CallOptions) => Promise<unknown>,
): Promise<void> {
  const [path] = await pick('folder')
  if (path && (await runJob(job, (options) => work(path, options)))) confirmDone(done)
}

async function afterReplacing(): Promise<void> {
  newChat()
  await Promise.all([reload(), showTable(), startAgent()])
}

async function restore(): Promise<void> {
  const text = t(
    'The library is replaced by the backup that you choose. What it holds now is kept in its “backups” folder.',
  )
  if (await askUser({ title: t('Restore a backup?'), text, action: t('Choose a backup') }))
    await withFolder('backup', t('Restored'), (path, options) =>
      call('data.restore', { path }, options).then(afterReplacing),
    )
}

async function erase(): Promise<void> {
  const text = t(
    'Every document, chat, table and automatic backup in Pincite is deleted for good. Your original files and your models stay.',
  )
  if (!(await askUser({ title: t('Erase the library?'), text, action: t('Erase'), danger: true }))) return
  if (await runJob('erase', () => call('data.erase', {}).then(afterReplacing))) prefer({ places: {}, activeTab: null })
}

async function importIndex(path: string, options: CallOptions): Promise<void> {
  for (const result of await call('index.import', { path }, options))
    if ('error' in result) report(`${result.path}: ${say(result.error.message)}`)
}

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
              {say(count(documents, 'document'))} · {formatBytes(bytes)}
            </span>
          </span>
          <Button icon={FolderOpen} onClick={() => shell({ action: 'reveal', docId: null }).catch(report)}>
            {t('Show')}
          </Button>
        </div>
      </Section>
      <Section title={t('Backup')} help={t('A backup is a folder with the whole library: documents, index and chats.')}>
        <div className="row">
          <Job name="backup">
            <Button
              icon={Archive}
              onClick={() =>
                withFolder('backup', t('Backed up'), (path, options) => call('data.backup', { path }, options))
              }
            >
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
            <Button
              icon={Upload}
              onClick={() =>
                withFolder('index', t('Exported'), (path, options) => call('index.export', { path }, options))
              }
            >
              {t('Export…')}
            </Button>
            <Button icon={Download} onClick={() => withFolder('index', t('Imported'), importIndex)}>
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
