import { Argument, type Command, Option } from 'commander'
import { oneLine } from './inert'
import { showProgress } from './progress'
import type { Session } from './session'
import { publishedStatus, statusView } from './status-view'

const SIZES = { '2b': 2, '4b': 4, '9b': 9 } as const

type Pack = 'search' | 'multilingual' | 'chat'
type DownloadOptions = { to?: string; size?: keyof typeof SIZES }

export function addModelCommands(root: Command, { call, terminal }: Session): void {
  const showStatus = async () => terminal.result(publishedStatus(await call('status', {})), statusView)
  const withProgress = () => ({ onEvent: showProgress(terminal) })

  async function download(pack: Pack, { to, size }: DownloadOptions, command: Command): Promise<void> {
    if (pack === 'chat' ? to : size)
      command.error('error: --size is for the chat model, and --to is for the other models')
    const result = await call('models.download', { pack, folder: to, billions: size && SIZES[size] }, withProgress())
    if (pack === 'chat') await call('models.choose', { chat: result.names[0] })
    if (pack === 'multilingual' && !to) await call('library.index', {}, withProgress())
    terminal.result(result, ({ folder, names }) =>
      pack === 'chat' ? `${names.join()} now writes the answers.` : `The built-in models are in ${oneLine(folder)}`,
    )
  }

  root.command('status').description('show the library, the models in use, and what is missing').action(showStatus)

  const models = root.command('models').description('manage the models')
  models
    .command('download')
    .description('download models from huggingface.co, or go on with a download that was cut off')
    .addArgument(
      new Argument(
        '[pack]',
        'for English search and checking (142 MB), for other languages, or the recommended chat model',
      )
        .choices(['search', 'multilingual', 'chat'])
        .default('search'),
    )
    .option('--to <folder>', 'where to keep search models (default: the library\'s "models" folder)')
    .addOption(new Option('--size <size>', 'a chat model other than the recommended one').choices(Object.keys(SIZES)))
    .action(download)
  models
    .command('import')
    .description('add a model from a GGUF file, a folder of safetensors weights, or a folder of ONNX encoders')
    .argument('<path>')
    .option('--builtin', 'keep a GGUF file for the built-in engine even if Ollama is running')
    .action(async (path: string, { builtin }: { builtin?: boolean }) =>
      terminal.result(
        await call('models.import', { path, builtin }, withProgress()),
        ({ names }) => `Added ${oneLine(names.join(', '))}`,
      ),
    )
  models
    .command('use')
    .description('choose the chat model')
    .argument('<model>', 'a name, the path of a GGUF file, "auto" or "none"')
    .action(async (model: string) => {
      await call('models.choose', { chat: model === 'auto' ? null : model })
      await showStatus()
    })
  models
    .command('server')
    .description('send questions and document text to a model server of yours')
    .argument('<address>', 'a host and port, or "local" to stop using it')
    .option('--openai', 'it is an OpenAI-compatible server and not Ollama; PINCITE_OPENAI_KEY is saved as its key')
    .action(async (address: string, { openai }: { openai?: boolean }) => {
      await call('models.setServer', {
        engine: openai ? 'openai' : 'ollama',
        address: address === 'local' ? null : address,
        key: process.env.PINCITE_OPENAI_KEY || undefined,
      })
      await showStatus()
    })
}
