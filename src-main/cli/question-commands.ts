import { randomBytes } from 'node:crypto'
import { type Command, Option } from 'commander'
import { AskMode } from '../contract/answer'
import { PinciteError, toProblem } from '../contract/errors'
import { runBatch } from './batch'
import { positiveInteger, repeatable, type ScopeOptions, scopeOf, textOf, withBatch, withScope } from './options'
import { showProgress } from './progress'
import type { Session } from './session'
import { answerView, foundView } from './views'

type SearchOptions = ScopeOptions & { batch?: string; top: number }
type AskOptions = ScopeOptions & { batch?: string; attach?: string[]; chat?: string; mode: AskMode }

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
  const answer = await call('ask', { ...request, chat }, { onEvent: showProgress(terminal) }).catch((error) => {
    const { code, message } = toProblem(error)
    if (!/^(?:ollama|model)_/.test(code)) throw error
    throw new PinciteError(
      code,
      `${message}\nTo retry in the same chat, add --chat ${chat}. To do without a model, add --mode quote.`,
    )
  })
  terminal.result(answer, answerView)
  for (const notice of answer.notices) terminal.warn(notice)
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
    .addOption(new Option('--mode <mode>', 'how to read and answer').choices(AskMode.options).default('auto'))
    .action((words, options) => ask(session, words, options))
}
