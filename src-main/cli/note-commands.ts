import { type Command, Option } from 'commander'
import { PinciteError } from '../contract/errors'
import { Colour, type Note } from '../contract/note'
import { verbatim } from '../contract/notice'
import type { CitationStyle } from '../contract/reference'
import type { InEnglish } from '../contract/words'
import { inert, oneLine } from './inert'
import { formatFor, refuseExisting, writeNew } from './new-file'
import { lineRange, positiveInteger, type ScopeOptions, scopeOf, styleOption, withScope } from './options'
import type { Session } from './session'
import { paint } from './terminal'
import { citedText, placeOf, quoted } from './views'

type Written = { colour?: Colour; note?: string }
type Filter = ScopeOptions & { search?: string }

function noteView({ id, colour, text, highlight, kept }: InEnglish<Note>): string {
  const label = `${id} (${colour})`
  return [
    highlight && quoted(label, { ...highlight, quote: highlight.selected.text }),
    kept &&
      `${paint('cyan', label)} ${paint('bold', oneLine(kept.question))}\n${citedText(kept.answer).replace(/^/gm, '    ')}`,
    ...(kept?.answer.citations.map((citation) => paint('dim', `    [${citation.n}] ${placeOf(citation)}`)) ?? []),
    text && `  My note: ${inert(text)}`,
  ]
    .filter(Boolean)
    .join('\n')
}

const withWriting = (command: Command) =>
  command
    .option('--note <text>', 'your own words on it')
    .addOption(new Option('--colour <colour>').choices(Colour.options))

const withFilter = (command: Command) =>
  withScope(command).option('--search <words>', 'only those with all these words')

const filterOf = (options: Filter) => ({ ...scopeOf(options), text: options.search })

export function addNoteCommands(root: Command, { call, terminal }: Session): void {
  const notes = root.command('notes').description('highlights and kept answers')
  withFilter(notes.command('list'))
    .description('show the notes, by document')
    .action(async (options: Filter) =>
      terminal.results(
        await call('notes.list', filterOf(options)),
        (all) => all.map(noteView).join('\n\n') || 'No notes.',
      ),
    )
  withWriting(notes.command('highlight'))
    .description('highlight words of a document, or whole lines')
    .argument('<doc>')
    .argument('[words]', 'as they stand in it')
    .option('--lines <first-last>', 'these lines, or the words on them', lineRange)
    .action(async (doc: string, text: string | undefined, options: Written & { lines?: [number, number] }) => {
      if (!text && !options.lines) throw new PinciteError('usage', verbatim('Give the words to highlight, or --lines.'))
      terminal.result(await call('notes.highlight', { doc, text, ...options }), noteView)
    })
  withWriting(notes.command('keep'))
    .description("keep a chat's last answer as a note")
    .argument('<chat>')
    .action(async (chat: string, options: Written) =>
      terminal.result(await call('notes.keep', { chat, ...options }), noteView),
    )
  withWriting(notes.command('change'))
    .description('change the words or the colour of a note')
    .argument('<id>', 'as "list" shows it', positiveInteger)
    .action(async (id: number, options: Written) =>
      terminal.result(await call('notes.change', { id, ...options }), noteView),
    )
  notes
    .command('remove')
    .description('delete a note')
    .argument('<id>', 'as "list" shows it', positiveInteger)
    .action(async (id: number) => {
      await call('notes.remove', { id })
    })
  withFilter(notes.command('export'))
    .description('write the notes with their references to a new .md, .docx or .html file')
    .argument('<file>')
    .addOption(styleOption())
    .action(async (path: string, options: Filter & { style?: CitationStyle }) => {
      const format = formatFor(path, { '.md': 'markdown', '.docx': 'docx', '.html': 'html' } as const)
      await writeNew(path, await call('notes.export', { ...filterOf(options), format, style: options.style }))
    })
  notes
    .command('pdf')
    .description('write a new copy of a PDF, with its highlights as annotations')
    .argument('<doc>')
    .argument('<file>')
    .option('--password <password>', 'for a locked PDF')
    .action(async (doc: string, path: string, { password }: { password?: string }) => {
      refuseExisting(path)
      await writeNew(path, await call('notes.pdf', { doc, password }))
    })
}
