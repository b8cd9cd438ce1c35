import { Trash2 } from 'lucide-react'
import { useEffect, useRef, useState } from 'react'
import type { Note } from '../../src-main/contract/note'
import { AnswerView } from '../chat/AnswerView'
import { SourcePlace } from '../chat/SourceCards'
import { call } from '../core'
import { show, useLayout } from '../layout'
import { t } from '../preferences'
import { changeNotes } from '../state/notes'
import { Button } from '../ui/Button'
import { Dialog } from '../ui/Dialog'
import { Labelled } from '../ui/Labelled'
import { useCall } from '../ui/useCall'
import { useViewer } from '../viewer/store'
import { removeNote } from './actions'
import { Colours } from './Colours'

const SAVE_DELAY_MS = 600

const close = () => show({ note: null })

/** What is typed is saved as it is typed, and however the dialog is left. */
function Editor({ note }: { note: Note }) {
  const { id, highlight, kept } = note
  const [{ colour, text }, setWritten] = useState(note)
  const unsaved = useRef<(() => void) | null>(null)
  const field = useRef<HTMLTextAreaElement>(null)
  useEffect(() => {
    const timer = setTimeout(() => unsaved.current?.(), SAVE_DELAY_MS)
    return () => clearTimeout(timer)
  }, [colour, text])
  useEffect(() => {
    const focusing = requestAnimationFrame(() => field.current?.focus())
    // A citation opens its document behind the dialog.
    const unsubscribe = useViewer.subscribe(
      ({ followed }, before) => followed && followed !== before.followed && close(),
    )
    return () => {
      cancelAnimationFrame(focusing)
      unsubscribe()
      unsaved.current?.()
    }
  }, [])
  function change(written: Pick<Note, 'colour' | 'text'>): void {
    setWritten({ ...note, ...written })
    unsaved.current = () => {
      unsaved.current = null
      void changeNotes(call('notes.change', { id, colour: written.colour, note: written.text }))
    }
  }
  function remove(): void {
    unsaved.current?.()
    close()
    void removeNote({ ...note, text })
  }
  return (
    <Dialog title={kept?.question ?? t('Highlight')} className="form-dialog" onClose={close}>
      {highlight && (
        <div className={`stack note-source ${colour}`}>
          <blockquote className="source-quote" dir="auto">
            {highlight.selected.text}
          </blockquote>
          <SourcePlace span={highlight} />
        </div>
      )}
      {kept && (
        <div className="turn">
          <AnswerView
            answer={{ ...kept.answer, coverage: kept.answer.coverage?.leftOut.length ? kept.answer.coverage : null }}
          />
        </div>
      )}
      <Labelled label={t('Your note')}>
        <textarea
          ref={field}
          className="field"
          dir="auto"
          value={text}
          onChange={({ target }) => change({ colour, text: target.value })}
        />
      </Labelled>
      <div className="row">
        <Colours chosen={colour} onChoose={(chosen) => change({ colour: chosen, text })} />
        <span className="fill" />
        <Button icon={Trash2} onClick={remove}>
          {t('Delete')}
        </Button>
        <Button className="primary" onClick={close}>
          {t('Done')}
        </Button>
      </div>
    </Dialog>
  )
}

function Loading({ id }: { id: number }) {
  const note = useCall('notes.get', { id })
  return note && <Editor note={note} />
}

export function NoteDialog() {
  const id = useLayout(({ note }) => note)
  return id !== null && <Loading key={id} id={id} />
}
