import { Download, FileUp, ListChecks, SquarePen } from 'lucide-react'
import { exportChat } from '../chat/actions'
import { ScopeChip } from '../chat/ScopeChip'
import { useChats } from '../chat/store'
import { pick } from '../core'
import { show, useLayout } from '../layout'
import { t } from '../preferences'
import { report } from '../ui/Alerts'
import { IconButton } from '../ui/IconButton'
import { Progress } from '../ui/Progress'
import { useCall } from '../ui/useCall'
import { useFileDrop } from '../ui/useFileDrop'
import { CheckedDraft } from './CheckedDraft'
import { useCheck } from './useCheck'

const setText = (checkDraft: string) => useChats.setState({ checkDraft })

export function CheckPane() {
  const text = useChats(({ checkDraft }) => checkDraft)
  const { running, ended, start } = useCheck()
  const id = useLayout(({ check }) => check)
  // The list is loaded again whenever a check may have been renamed or deleted, or a document has left.
  const saved = useCall(
    'chats.get',
    id ? { id } : null,
    useChats(({ chats }) => chats),
  )
  const isListed = useChats(({ chats }) => chats.some((chat) => chat.id === id))
  const kept = saved?.id === id ? saved?.turns[0]?.answer : isListed && ended?.chat === id && ended
  const shown = running ? running.draft : kept

  const checkFile = ([file]: string[]) => (file && !running ? start({ file }) : undefined)
  const { isOver, dropProps } = useFileDrop(checkFile)

  return (
    <section className="pane" aria-label={t('Check')}>
      {saved && shown && !running && (
        <div className="check-title">
          <h2 className="truncate">{saved.title}</h2>
          <IconButton icon={Download} label={t('Export with comments…')} onClick={() => exportChat('docx', saved.id)} />
          <IconButton icon={SquarePen} label={t('New check')} onClick={() => show({ check: null })} />
        </div>
      )}
      {shown ? (
        <CheckedDraft checked={shown} work={running?.work} />
      ) : (
        <div className="scroll turns">
          {running ? (
            <Progress {...running.work} />
          ) : (
            <div className="empty">
              <ListChecks />
              <p>
                {t(
                  'Paste a draft or another chatbot’s answer, and see which sentences your documents support, and where.',
                )}
              </p>
            </div>
          )}
        </div>
      )}
      <div className={isOver ? 'composer over' : 'composer'} {...dropProps}>
        <textarea
          aria-label={t('Text to check')}
          dir="auto"
          placeholder={t('Paste the text, or drop a file here')}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <div className="composer-tools">
          <ScopeChip />
          <IconButton icon={FileUp} label={t('Check a file')} onClick={() => pick('files').then(checkFile, report)} />
          <button
            type="button"
            className="button primary"
            disabled={!running && !text.trim()}
            onClick={() => (running ? running.stop() : start({ text }))}
          >
            {running ? t('Stop') : t('Check')}
          </button>
        </div>
      </div>
    </section>
  )
}
