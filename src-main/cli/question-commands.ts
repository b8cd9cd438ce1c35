import { randomBytes } from 'node:crypto'
import { type Command, Option } from 'commander'
import type { AskMode } from '../contract/answer'
import { toProblem } from '../contract/errors'
import { inEnglish } from '../contract/words'
import { runBatch } from './batch'
import { hinting, MODEL_FAILURES } from './hints'
import { refuseExisting, writeNew } from './new-file'
import {
  modeOption,
  positiveInteger,
  repeatable,
  type ScopeOptions,
  scopeOf,
  textOf,
  withBatch,
  withScope,
} from './options'
import { showProgress } from './progress'
import type { Session } from './session'
import { answerView, checkedView, foundView } from './views'

type SearchOptions = ScopeOptions & { batch?: string; top: number }
type AskOptions = ScopeOptions & { batch?: string; attach?: string[]; chat?: string; mode: AskMode }

type CheckOptions = ScopeOptions & { batch?: string; file?: string; save?: boolean; export?: string }

async function search(session: Session, words: string[], options: SearchOptions): Promise<void> {
  const { call, terminal } = session
  const request = { ...scopeOf(options), text: textOf(words, options.batch, 'a query'), top: options.top }
  if (options.batch !== undefined)
    return runBatch(session, options.batch, (line) => call('search', { ...request, ...line }))
  const found = await call('search', request)
  terminal.result(found, foundView)
  for (const notice of found.notices) terminal.warn(notice)
}

/** A long attachment is answered by its keywords. The answer stands even if its vectors cannot be made afterwards. */
async function finishIndexing({ call, terminal }: Session): Promise<void> {
  await call('library.index', {}, { onEvent: showProgress(terminal) }).catch((error) =>
    terminal.warn(inEnglish(toProblem(error).message)),
  )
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
  if (attachments) await finishIndexing(session)
}

async function check(session: Session, words: string[], options: CheckOptions): Promise<void> {
  const { call, terminal } = session
  const { file, batch } = options
  const text = file !== undefined && words.length === 0 ? undefined : textOf(words, batch, 'a text, --file')
  if (batch !== undefined) return runBatch(session, batch, (line) => call('check', { ...scopeOf(options), ...line }))
  refuseExisting(options.export)
  const save = options.save || options.export !== undefined
  const checked = await call('check', { ...scopeOf(options), text, file, save }, { onEvent: showProgress(terminal) })
  terminal.result(checked, checkedView)
  for (const each of checked.notices) terminal.warn(each)
  if (options.export === undefined || !checked.chat) return
  await writeNew(options.export, await call('chats.export', { id: checked.chat, format: 'docx' }))
}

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
}
