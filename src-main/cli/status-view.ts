import type { ServerStatus, Status } from '../contract/status'
import { count, formatBytes } from '../contract/wording'
import type { InEnglish } from '../contract/words'
import { inert } from './inert'
import { paint } from './terminal'
import { columns } from './views'

const ENGINE_NAMES = { builtin: 'the built-in engine', ollama: 'Ollama', openai: 'the server' }

/** Programs rely on `ollama`, and on `recommended` holding names that Ollama can pull. */
export function publishedStatus(status: InEnglish<Status>) {
  const {
    address: host = '',
    reachable = false,
    remote = false,
  } = status.servers.find(({ engine }) => engine === 'ollama') ?? {}
  const ofOllama = <T extends { engine: string }>(models: T[]) =>
    models.filter(({ engine }) => engine === 'ollama').map(({ engine, ...model }) => model)
  return {
    ...status,
    ollama: { host, reachable, remote, installed: ofOllama(status.installed) },
    recommended: ofOllama(status.recommended),
    recommendedDownload: status.recommended.find(({ engine }) => engine === 'builtin') ?? null,
  }
}

function serverRow({ engine, address, reachable, remote }: ServerStatus): string[] {
  const local = engine === 'openai' ? ', which decides where your text goes' : ''
  const where = remote ? ', another machine: your text is sent there' : local
  return [
    engine === 'ollama' ? 'Ollama' : 'Server',
    `${reachable ? 'answers' : 'does not answer'} at ${address}${where}`,
  ]
}

const listed = (...names: (string | null)[]) => [...new Set(names.filter(Boolean))].join(', ') || 'none'

export function statusView(status: Omit<InEnglish<Status>, 'recommended'>): string {
  const { home, library, servers, models, writer, multilingual, runtime, advice } = status
  const holds = [
    `${count(library.documents, 'document')}, ${count(library.pages, 'page')}, ${formatBytes(library.bytes)}`,
    library.pendingVectors > 0 &&
      `${count(library.pendingVectors, 'vector')} to make (the app or the next add makes them)`,
    library.stale > 0 && `${count(library.stale, 'document')} to index anew (the app or the next add does that)`,
  ]
  const table = columns([
    ['Library', home],
    ['Holds', holds.filter(Boolean).join('; ')],
    ...servers.map(serverRow),
    ['Answers', writer ? `${models.chat}, on ${ENGINE_NAMES[writer.engine]}` : 'quoted, with no chat model'],
    ['Embedder', listed(models.embed, multilingual.embed)],
    ['Reranker', listed(models.rerank, multilingual.rerank)],
    ['Runtime', runtime === 'native' ? 'native ONNX Runtime' : 'ONNX Runtime in WASM, which is slower'],
  ])
  return [table, ...advice.map((line) => paint('yellow', inert(line)))].join('\n\n')
}
