import { ArrowUp, Paperclip, Square, X } from 'lucide-react'
import { type KeyboardEvent, useState } from 'react'
import type { AskMode } from '../../src-main/contract/answer'
import { call, fileName, pick } from '../core'
import { t } from '../preferences'
import { report } from '../ui/Alerts'
import { IconButton } from '../ui/IconButton'
import { useFileDrop } from '../ui/useFileDrop'
import { ScopeChip } from './ScopeChip'
import { ask, pendingHere, useChats } from './store'

const MODES: Record<AskMode, string> = { auto: 'Auto', passages: 'Passages', whole: 'Whole text', quote: 'Quote only' }

const setText = (draft: string) => useChats.setState({ draft })

const PREPARE_EVERY_MS = 60_000
let preparedAt = Number.NEGATIVE_INFINITY

/** The models load while the user types. If one cannot, the answer says so. */
function prepare(mode: AskMode): void {
  if (performance.now() - preparedAt < PREPARE_EVERY_MS) return
  preparedAt = performance.now()
  call('ask.prepare', { mode }).catch(() => {})
}

/** Whether the key sends the message. While an input method is composing, Enter picks a candidate. */
export function isSend(event: KeyboardEvent): boolean {
  const sends = event.key === 'Enter' && !event.shiftKey && !event.nativeEvent.isComposing
  if (sends) event.preventDefault()
  return sends
}

export function Composer() {
  const stop = useChats((chats) => pendingHere(chats)?.stop)
  const text = useChats(({ draft }) => draft)
  const mode = useChats((chats) => chats.mode)
  const [files, setFiles] = useState<string[]>([])

  const attach = (paths: string[]) => setFiles((attached) => [...new Set([...attached, ...paths])])
  const { isOver, dropProps } = useFileDrop(attach)

  async function send() {
    if (stop || !text.trim()) return
    setText('')
    setFiles([])
    if (await ask(text.trim(), { attachments: files })) return
    setText(useChats.getState().draft || text)
    attach(files)
  }

  return (
    <div className={isOver ? 'composer over' : 'composer'} {...dropProps}>
      {files.length > 0 && (
        <div className="row">
          {files.map((path) => (
            <span key={path} className="chip">
              <Paperclip />
              <span className="truncate">{fileName(path)}</span>
              <button
                type="button"
                aria-label={t('Detach {}', fileName(path))}
                onClick={() => setFiles(files.filter((other) => other !== path))}
              >
                <X />
              </button>
            </span>
          ))}
        </div>
      )}
      <textarea
        id="message"
        aria-label={t('Message')}
        dir="auto"
        placeholder={isOver ? t('Drop to ask about this file') : t('Ask a question, or drop a file here')}
        value={text}
        onChange={(event) => {
          setText(event.target.value)
          prepare(mode)
        }}
        onKeyDown={(event) => isSend(event) && send()}
      />
      <div className="composer-tools">
        <ScopeChip />
        <select
          aria-label={t('How to read')}
          title={t('How to read')}
          value={mode}
          onChange={(event) => useChats.setState({ mode: event.target.value as AskMode })}
        >
          {Object.entries(MODES).map(([value, label]) => (
            <option key={value} value={value}>
              {t(label)}
            </option>
          ))}
        </select>
        <IconButton icon={Paperclip} label={t('Attach files')} onClick={() => pick('files').then(attach, report)} />
        {stop ? (
          <IconButton icon={Square} label={t('Stop')} className="primary" onClick={stop} />
        ) : (
          <IconButton icon={ArrowUp} label={t('Send')} className="primary" disabled={!text.trim()} onClick={send} />
        )}
      </div>
    </div>
  )
}
