import { randomBytes } from 'node:crypto'
import { existsSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { type Command, Option } from 'commander'
import { AskMode } from '../contract/answer'
import type { EnglishEvent } from '../contract/english-call'
import { PinciteError } from '../contract/errors'
import { notice } from '../contract/notice'
import { count } from '../contract/wording'
import { runBatch } from './batch'
import { hinting, MODEL_FAILURES } from './hints'
import { positiveInteger, repeatable, type ScopeOptions, scopeOf, textOf, withBatch, withScope } from './options'
import { showProgress } from './progress'
import type { Session } from './session'
import { answerView, checkedView, foundView, rowView } from './views'

type SearchOptions = ScopeOptions & { batch?: string; top: number }
type AskOptions = ScopeOptions & { batch?: string; attach?: string[]; chat?: string; mode: AskMode }

type CheckOptions = ScopeOptions & { batch?: string; file?: string; save?: boolean; export?: string }
type TableOptions = ScopeOptions & { csv?: boolean; mode: AskMode }

async function search(session: Session, words: string[], options: SearchOptions): Promise<void> {
  const { call, terminal } = session
  const request = { ...scopeOf(options), text: textOf(words, options.batch, 'a query'), top: options.top }
  if (options.batch !== undefined)
    return runBatch(session, options.batch, (line) => call('search', { ...request, ...line }))
  const found = await call('search', request)
  terminal.result(found, foundView)
  for (const notice of found.notices) terminal.warn(notice)
}

async function ask(session: Session, words: string[], options: AskOptions): Promise<void> {
  const { call, terminal } = session
  const attachments = options.attach?.map((path) => ({ path }))
  const request = {
    ...scopeOf(options),
    text: textOf(words, options.batch, 'a question'),
    mode: options.mode,
    attachments,
  }
  if (options.batch !== undefined)
    return runBatch(session, options.batch, (line) => call('ask', { ...request, ...line }))
  const chat = options.chat ?? randomBytes(4).toString('hex')
  const answer = await call('ask', { ...request, chat }, { onEvent: showProgress(terminal) }).catch(
    hinting(
      MODEL_FAILURES,
      `\nTo retry in the same chat, add --chat ${chat}. To do without a model, add --mode quote.`,
    ),
  )
  terminal.result(answer, answerView)
  for (const notice of answer.notices) terminal.warn(notice)
}

async function check(session: Session, words: string[], options: CheckOptions): Promise<void> {
  const { call, terminal } = session
  const { file, batch } = options
  const text = file !== undefined && words.length === 0 ? undefined : textOf(words, batch, 'a text, --file')
  if (batch !== undefined) return runBatch(session, batch, (line) => call('check', { ...scopeOf(options), ...line }))
  if (options.export !== undefined && existsSync(options.export))
    throw new PinciteError('usage', notice('check.wouldOverwrite', { path: options.export }))
  const save = options.save || options.export !== undefined
  const checked = await call('check', { ...scopeOf(options), text, file, save }, { onEvent: showProgress(terminal) })
  terminal.result(checked, checkedView)
  for (const each of checked.notices) terminal.warn(each)
  if (options.export === undefined || !checked.chat) return
  const { base64 } = await call('chats.export', { id: checked.chat, format: 'docx' })
  await writeFile(options.export, base64, { encoding: 'base64', flag: 'wx' })
}

async function table({ call, terminal }: Session, questions: string[], options: TableOptions): Promise<void> {
  const { id, cellsDone } = await call('tables.open', { ...scopeOf(options), questions, mode: options.mode })
  if (cellsDone > 0) terminal.warn(`Going on from an earlier run, which answered ${count(cellsDone, 'cell')}.`)
  const progress = showProgress(terminal)
  const notices = new Set<string>()
  const onEvent = (event: EnglishEvent) => {
    if (event.type !== 'row') return progress(event)
    for (const notice of event.row.cells.flatMap((cell) => [
      ...(cell?.notices ?? []),
      ...(cell?.coverage?.leftOut ?? []),
    ]))
      notices.add(notice)
    if (!options.csv && !event.row.cells.includes(null)) terminal.result(event.row, (row) => rowView(row, questions))
  }
  await call('tables.fill', { id }, { onEvent }).catch(
    hinting(MODEL_FAILURES, '\nThe cells that were answered are saved. Run it again to go on.'),
  )
  if (options.csv) terminal.verbatim(await call('tables.csv', { id }))
  for (const notice of notices) terminal.warn(notice)
}

const modeOption = () => new Option('--mode <mode>', 'how to read and answer').choices(AskMode.options).default('auto')

export function addQuestionCommands(root: Command, session: Session): void {
  withBatch(withScope(root.command('search')))
    .description('show the passages that best match')
    .argument('[query...]')
    .option('--top <n>', 'how many passages', positiveInteger, 10)
    .action((words, options) => search(session, words, options))

  withBatch(withScope(root.command('ask')))
    .description('answer a question, with the lines behind each sentence')
    .argument('[question...]')
    .option('--attach <file>', 'import this file, then ask about it (repeatable)', repeatable)
    .addOption(new Option('--chat <id>', 'continue this chat; an unknown id starts one').conflicts('batch'))
    .addOption(modeOption())
    .action((words, options) => ask(session, words, options))

  withBatch(withScope(root.command('check')))
    .description('say of each sentence whether the documents support it, and where')
    .argument('[text...]')
    .addOption(new Option('--file <file>', 'check the text of this document').conflicts('batch'))
    .addOption(new Option('--save', 'keep the result among the chats').conflicts('batch'))
    .addOption(
      new Option('--export <file>', 'save it, and write the draft with comments to this new Word file').conflicts(
        'batch',
      ),
    )
    .action((words, options) => check(session, words, options))

  withScope(root.command('table'))
    .description('ask every document the same questions; run it again to go on after a stop')
    .argument('<question...>', 'each in its own quotes')
    .addOption(new Option('--csv', 'print CSV, with source and page columns').conflicts('json'))
    .addOption(modeOption())
    .action((questions, options) => table(session, questions, options))
}
