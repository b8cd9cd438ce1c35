import { ArrowUp, Paperclip, Square, X } from 'lucide-react'
import { useState } from 'react'
import type { AskMode } from '../../src-main/contract/answer'
import { fileName, pick } from '../core'
import { report } from '../ui/Alerts'
import { IconButton } from '../ui/IconButton'
import { useFileDrop } from '../ui/useFileDrop'
import { ScopeChip } from './ScopeChip'
import { ask, useChats } from './store'

const MODES: Record<AskMode, string> = { auto: 'Auto', passages: 'Passages', whole: 'Whole text', quote: 'Quote only' }

export function Composer() {
  const stop = useChats(({ pending }) => pending?.stop)
  const [text, setText] = useState('')
  const [files, setFiles] = useState<string[]>([])
  const [mode, setMode] = useState<AskMode>('auto')
  const attach = (paths: string[]) => setFiles((attached) => [...new Set([...attached, ...paths])])
  const { isOver, dropProps } = useFileDrop(attach)

  async function send() {
    if (stop || !text.trim()) return
    setText('')
    setFiles([])
    if (await ask(text.trim(), files, mode)) return
    setText((typed) => typed || text)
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
                aria-label={`Detach ${fileName(path)}`}
                onClick={() => setFiles(files.filter((other) => other !== path))}
              >
                <X />
              </button>
            </span>
          ))}
        </div>
      )}
      <textarea
        aria-label="Message"
        dir="auto"
        placeholder={isOver ? 'Drop to ask about this file' : 'Ask a question, or drop a file here'}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => {
          // While an input method is composing, Enter picks a candidate.
          if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return
          event.preventDefault()
          void send()
        }}
      />
      <div className="composer-tools">
        <ScopeChip />
        <select
          aria-label="How to read"
          title="How to read"
          value={mode}
          onChange={(event) => setMode(event.target.value as AskMode)}
        >
          {Object.entries(MODES).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
        <IconButton icon={Paperclip} label="Attach files" onClick={() => pick('files').then(attach, report)} />
        {stop ? (
          <IconButton icon={Square} label="Stop" className="primary" onClick={stop} />
        ) : (
          <IconButton icon={ArrowUp} label="Send" className="primary" disabled={!text.trim()} onClick={send} />
        )}
      </div>
    </div>
  )
}
