import type { EnglishEvent } from '../contract/english-call'
import type { FileFailure } from '../contract/library'
import type { InEnglish } from '../contract/words'
import { inert, oneLine } from './inert'
import { showProgress } from './progress'
import { paint, type Terminal } from './terminal'

export function fail(terminal: Terminal, { path, error }: InEnglish<FileFailure>): void {
  const hint = error.code === 'file_locked' && /password/.test(error.message) ? ' Give it with --password.' : ''
  terminal.fail({ path, error: { ...error, message: error.message + hint } })
}

/** Prints each file's result as it comes. */
export function reportFiles(terminal: Terminal): (event: EnglishEvent) => void {
  const progress = showProgress(terminal)
  return (event) => {
    if (event.type === 'imported' || event.type === 'parsed') {
      const { result } = event
      if ('error' in result) fail(terminal, result)
      else {
        if ('markdown' in result) terminal.result(result, ({ markdown }) => inert(markdown))
        else
          terminal.result(
            result,
            ({ status, path, docId }) => `${paint('green', status.padEnd(9))} ${docId}  ${oneLine(path)}`,
          )
        for (const warning of result.warnings) terminal.warn(`${oneLine(result.path)}: ${warning}`)
      }
    }
    if (event.type === 'gone')
      terminal.result({ path: event.path, status: 'removed' }, ({ path }) => `removed   ${oneLine(path)}`)
    progress(event)
  }
}
