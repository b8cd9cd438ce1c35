import { Argument, type Command } from 'commander'
import { CitationStyle, type Reference, type ReferencesImported } from '../contract/reference'
import { count } from '../contract/wording'
import { oneLine } from './inert'
import { lineRange, positiveInteger, repeatable, type ScopeOptions, scopeOf, styleOption, withScope } from './options'
import type { Session } from './session'
import { columns } from './views'

type Correction = Partial<Omit<Reference, 'authors'>> & { author?: string[]; revert?: boolean }
type Styled = { style?: CitationStyle }

const referenceView = ({ title, authors, year, container, doi }: Reference) =>
  columns(
    Object.entries({ Title: title, Authors: authors.join('; '), Year: String(year ?? ''), In: container, DOI: doi }),
  )

const importView = ({ matched, unmatched }: ReferencesImported) =>
  [
    ...matched.map(({ doc, title }) => oneLine(`${doc}: ${title}`)),
    `${count(matched.length, 'document')} matched. Entries that fit none: ${unmatched.length}.`,
  ].join('\n')

export function addReferenceCommands(root: Command, { call, terminal }: Session): void {
  const references = root.command('references').description('what documents are cited as')
  references
    .command('list')
    .description('show the papers by title, author and year')
    .action(async () => {
      const papers = (await call('library.list', {})).flatMap(({ docId, doc, paper }) =>
        paper ? { docId, doc, ...paper } : [],
      )
      const rows = papers.map(({ doc, title, authors, year }) => [
        title ?? '',
        authors.join(', '),
        String(year ?? ''),
        doc,
      ])
      terminal.results(papers, () => columns([['TITLE', 'AUTHORS', 'YEAR', 'DOCUMENT'], ...rows]))
    })
  references
    .command('set')
    .description("show a document's reference, or correct it")
    .argument('<doc>')
    .option('--title <title>')
    .option('--author <name>', '"Family, Given", or "{An Organisation}" (repeatable)', repeatable)
    .option('--year <year>', 'of publication', positiveInteger)
    .option('--container <title>', 'the journal, proceedings or book that it is in')
    .option('--doi <doi>')
    .option('--revert', 'go back to what the document says of itself')
    .action(async (doc: string, { author, revert, ...fields }: Correction) => {
      const change = { ...fields, ...(author && { authors: author }) }
      const isChanged = revert || Object.keys(change).length > 0
      const reference = isChanged
        ? call('references.set', { doc, reference: revert ? null : change })
        : call('references.get', { doc })
      terminal.result(await reference, referenceView)
    })
  references
    .command('import')
    .description('take references from a BibTeX, RIS or CSL-JSON file')
    .argument('<file>')
    .action(async (path: string) => terminal.result(await call('references.import', { path }), importView))
  references
    .command('style')
    .description('show or set how copies and exports cite')
    .addArgument(new Argument('[style]').choices(CitationStyle.options))
    .action(async (style?: CitationStyle) =>
      terminal.result({ style: await call('references.style', { style }) }, (now) => now.style),
    )
  references
    .command('cite')
    .description('print a citation of some lines')
    .argument('<doc>')
    .argument('<first-last>', 'as "parse --json" numbers them', lineRange)
    .addOption(styleOption())
    .action(async (doc: string, lines: [number, number], { style }: Styled) => {
      const cited = await call('references.cite', { spans: [await call('library.select', { doc, lines })], style })
      terminal.result(cited, ({ citations, bibliography }) => [...citations, ...bibliography].map(oneLine).join('\n'))
    })
  withScope(references.command('bibliography'))
    .description('print a bibliography')
    .addOption(styleOption())
    .action(async (options: ScopeOptions & Styled) => {
      const bibliography = await call('references.bibliography', { ...scopeOf(options), style: options.style })
      terminal.result({ bibliography }, () => bibliography.map(oneLine).join('\n'))
    })
}
