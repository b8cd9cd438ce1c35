import { useState } from 'react'
import type { Checked } from '../../src-main/contract/answer'
import type { CallEvent } from '../../src-main/contract/events'
import { verbatim } from '../../src-main/contract/notice'
import { reload } from '../chat/store'
import { call } from '../core'
import { show } from '../layout'
import { t } from '../preferences'
import { chosenIds } from '../state/scope'
import { report } from '../ui/Alerts'
import type { Work } from '../ui/Progress'

/** Verdicts can come faster than a long draft is drawn. */
const DRAW_EVERY_MS = 250

type Running = { work: Work; draft: Checked | null; stop(): void }

function advance(running: Running, event: CallEvent): Running {
  const { draft } = running
  if (event.type === 'progress') return { ...running, work: event }
  if (event.type === 'draft') return { ...running, draft: event.draft }
  if (event.type !== 'verdict' || !draft) return running
  const sentences = draft.sentences.with(event.n - 1, event.sentence)
  return { ...running, draft: { ...draft, sentences, citations: [...draft.citations, ...event.citations] } }
}

/** Runs a check, with its verdicts so far. When it ends or is stopped, the saved check is shown. */
export function useCheck() {
  const [running, setRunning] = useState<Running | null>(null)

  /** Shown until the saved copy has been loaded. */
  const [ended, setEnded] = useState<Checked | null>(null)

  async function start(draft: { text: string } | { file: string }): Promise<void> {
    const stopper = new AbortController()
    let latest: Running = {
      work: { label: verbatim(t('Checking')), done: 0, total: 1 },
      draft: null,
      stop: () => stopper.abort(),
    }
    const drawing = setInterval(() => setRunning(latest), DRAW_EVERY_MS)
    const onEvent = (event: CallEvent) => {
      latest = advance(latest, event)
    }
    setRunning(latest)
    try {
      const checked = await call(
        'check',
        { ...draft, docs: chosenIds(), save: true },
        { signal: stopper.signal, onEvent },
      )
      await reload()
      show({ check: checked.chat ?? null })
      setEnded(checked)
    } catch (error) {
      report(error)
    }
    clearInterval(drawing)
    setRunning(null)
  }

  return { running, ended, start }
}
