import { format } from 'node:util'
import { Command, CommanderError } from 'commander'
import { callingInEnglish } from '../contract/english-call'
import { toProblem } from '../contract/errors'
import { inEnglish } from '../contract/words'
import { configFrom, manifest } from '../core/base/config'
import { logCrashes } from '../core/base/log'
import { createCore } from '../core/core'
import { guardSockets } from '../core/network/socket-guard'
import { addAgentCommands } from './agent-commands'
import { addCompareCommand } from './compare-command'
import { addDataCommands } from './data-commands'
import { addFolderCommands } from './folder-commands'
import { addIndexCommands } from './index-commands'
import { addLibraryCommands } from './library-commands'
import { addModelCommands } from './model-commands'
import { addNoteCommands } from './note-commands'
import { addOcrCommands } from './ocr-commands'
import { addQuestionCommands } from './question-commands'
import { addReferenceCommands } from './reference-commands'
import { EXIT, type Session } from './session'
import { addTableCommand } from './table/make-command'
import { addSavedTableCommands } from './table/saved-commands'
import { addTemplateCommands } from './table/template-commands'
import { Terminal } from './terminal'

const ENVIRONMENT_HELP = `
Environment:
  PINCITE_HOME         the folder that holds the library
  OLLAMA_HOST          where Ollama listens on this machine
  PINCITE_CHAT_MODEL   a model's name, the path of a GGUF file, or "none" to answer by quoting
  PINCITE_OPENAI_URL   an OpenAI-compatible server, whose key is PINCITE_OPENAI_KEY
  PINCITE_EMBED_MODEL  a model's name, "builtin", or "none" for keywords alone
  PINCITE_MODEL_DIR    a folder searched first for the built-in models
  PINCITE_GPU          "off" keeps the built-in engine on the processor
  HF_ENDPOINT          a mirror of huggingface.co; downloads also honour HTTPS_PROXY and NO_PROXY`

function program(session: Session): Command {
  const { version, description } = manifest()
  const root = new Command('pincite')
    .description(description)
    .version(version)
    .option('--json', 'print each result as one line of JSON')
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Add --help for usage.')
    .addHelpText('after', ENVIRONMENT_HELP)
    .exitOverride()
  root.on('option:json', () => session.terminal.useJson())
  addLibraryCommands(root, session)
  addQuestionCommands(root, session)
  addTableCommand(root, session)
  addSavedTableCommands(root, session)
  addTemplateCommands(root, session)
  addCompareCommand(root, session)
  addNoteCommands(root, session)
  addReferenceCommands(root, session)
  addFolderCommands(root, session)
  addIndexCommands(root, session)
  addDataCommands(root, session)
  addAgentCommands(root, session)
  addModelCommands(root, session)
  addOcrCommands(root, session)
  return root
}

export async function main(argv: string[]): Promise<void> {
  guardSockets()
  const config = configFrom(process.env)
  logCrashes(config.home, 'command')
  const core = createCore(config)
  const terminal = new Terminal()
  // Libraries print errors that quote what a client or a server has sent.
  for (const level of ['warn', 'error'] as const) console[level] = (...values) => terminal.warn(format(...values))
  const stopping = new AbortController()
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => stopping.abort())
  // A reader such as `head` has seen enough.
  process.stdout.on('error', () => stopping.abort())
  const session: Session = {
    terminal,
    signal: stopping.signal,
    call: callingInEnglish((method, request, options) =>
      core.call(method, request, {
        ...options,
        signal: AbortSignal.any([stopping.signal, options?.signal ?? stopping.signal]),
      }),
    ),
  }
  try {
    await program(session).parseAsync(argv)
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT.usage
    else {
      const problem = toProblem(error)
      terminal.fail({ error: inEnglish(problem) })
      if (problem.code === 'usage') process.exitCode = EXIT.usage
    }
  } finally {
    terminal.progress([])
    await core.close()
  }
}
