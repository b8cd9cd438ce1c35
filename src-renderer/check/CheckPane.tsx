import { FileUp, ListChecks } from 'lucide-react'
import { useEffect, useState } from 'react'
import type { Checked } from '../../src-main/contract/answer'
import type { CallEvent } from '../../src-main/contract/events'
import { verbatim } from '../../src-main/contract/notice'
import { describeSupport } from '../../src-main/contract/wording'
import { CitedText } from '../chat/CitedText'
import { ScopeChip } from '../chat/ScopeChip'
import { call, pick } from '../core'
import { say, t } from '../preferences'
import { onDeparture } from '../state/library'
import { chosenIds } from '../state/scope'
import { report } from '../ui/Alerts'
import { Messages } from '../ui/Callout'
import { IconButton } from '../ui/IconButton'
import { Progress, type Work } from '../ui/Progress'
import { useFileDrop } from '../ui/useFileDrop'

export function CheckPane() {
  const [text, setText] = useState('')
  const [checked, setChecked] = useState<Checked | null>(null)
  const [running, setRunning] = useState<(Work & { stopper: AbortController }) | null>(null)

  // A result must not go on quoting a document that has been removed.
  useEffect(
    () =>
      onDeparture((hasLeft) =>
        setChecked((shown) => (shown?.citations.some(({ docId }) => hasLeft(docId)) ? null : shown)),
      ),
    [],
  )

  async function check(draft: { text: string } | { file: string }) {
    const stopper = new AbortController()
    setChecked(null)
    setRunning({ label: verbatim(t('Checking')), done: 0, total: 1, stopper })
    const onEvent = (event: CallEvent) => event.type === 'progress' && setRunning({ ...event, stopper })
    try {
      setChecked(await call('check', { ...draft, docs: chosenIds() }, { signal: stopper.signal, onEvent }))
    } catch (error) {
      report(error)
    }
    setRunning(null)
  }

  const checkFile = ([file]: string[]) => (file && !running ? check({ file }) : undefined)
  const { isOver, dropProps } = useFileDrop(checkFile)

  return (
    <section className="pane" aria-label={t('Check')}>
      <div className="scroll turns">
        {running && <Progress {...running} />}
        {checked && (
          <div className="turn">
            <h3 className="eyebrow">
              <ListChecks /> {describeSupport(checked.sentences, say)}
            </h3>
            <div className="answer">
              <CitedText {...checked} />
            </div>
            <Messages kind="warning" messages={checked.notices} />
          </div>
        )}
        {!checked && !running && (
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
            onClick={() => (running ? running.stopper.abort() : check({ text }))}
          >
            {running ? t('Stop') : t('Check')}
          </button>
        </div>
      </div>
    </section>
  )
}
