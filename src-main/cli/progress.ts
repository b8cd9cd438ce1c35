import { basename } from 'node:path'
import type { EnglishEvent } from '../contract/english-call'
import { count } from '../contract/wording'
import { oneLine } from './inert'
import { bar, type Terminal } from './terminal'
import { placeOf } from './views'

const DRAFT_CHARS = 600

/** Draws a call's events as they come: bars for files and vectors, then steps, evidence and the answer so far. */
export function showProgress(terminal: Terminal): (event: EnglishEvent) => void {
  const reading = new Map<string, string>()
  const files = { done: 0, total: 0 }
  let step = ''
  let work = ''
  let draft = ''
  let evidence: string[] = []

  return (event) => {
    if (event.type === 'queued') files.total = event.paths.length
    if (event.type === 'reading')
      reading.set(event.path, bar(basename(event.path), event.pagesDone, event.pageCount ?? 1))
    if (event.type === 'imported' || event.type === 'parsed') {
      reading.clear()
      files.done++
    }
    if (event.type === 'progress') work = bar(event.label, event.done, event.total)
    if (event.type === 'step') [step, work] = [`${event.label}…`, '']
    if (event.type === 'evidence')
      evidence = event.spans.slice(0, 3).map((span) => `  ${placeOf(span)}: ${oneLine(span.quote).slice(0, 160)}`)
    if (event.type === 'text') draft += event.text
    const overall =
      files.total > 1 && files.done < files.total
        ? bar(`${files.done} of ${count(files.total, 'file')}`, files.done, files.total)
        : ''
    terminal.progress(
      [...evidence, step, overall, ...reading.values(), work, draft.slice(-DRAFT_CHARS)].filter(Boolean),
    )
  }
}
