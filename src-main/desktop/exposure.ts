import type { Call, Input, Method } from '../contract/methods'
import { type Notice, notice } from '../contract/notice'
import { isGgufPath } from '../core/models/llama/files'
import { addressOf } from '../core/models/servers'

/** What the user is asked in a dialog of the system's, which no page can draw or answer. */
export type Consent = { question: Notice; detail: Notice; action: string }

type Conditions<M extends Method> = {
  /** The paths in a request. Each must have been dropped or picked. */
  paths?(input: Input<M>): readonly (string | undefined)[]
  allows?(input: Input<M>): boolean
  consent?(input: Input<M>, call: Call): Consent | null | Promise<Consent | null>
}
export type Exposure<M extends Method> = 'open' | 'closed' | Conditions<M>

const picked = { paths: ({ path }: { path: string }) => [path] }

async function consentToHosts({ webhookHosts }: { webhookHosts: string[] }, call: Call): Promise<Consent | null> {
  const agreed = webhookHosts.length > 0 ? (await call('agent.settings', {})).webhookHosts : []
  const hosts = webhookHosts.filter((host) => !agreed.includes(host))
  if (hosts.length === 0) return null
  return {
    question: notice('consent.webhook', { hosts: hosts.join(', ') }),
    detail: notice('consent.webhookDetail'),
    action: 'Allow',
  }
}

/** How far the window may use each method. A new method does not compile until it is listed here. */
export const EXPOSURE: { [M in Method]: Exposure<M> } = {
  'library.add': { paths: ({ paths }) => paths },
  'library.resume': 'open',
  'library.index': 'open',
  'library.list': 'open',
  'library.kept': 'open',
  'library.successors': 'open',
  'library.remove': 'open',
  'library.finishRemoving': 'open',
  'library.addSamples': 'open',
  'library.rename': 'open',
  'library.original': 'closed',
  'library.span': 'open',
  'library.recognised': 'open',
  'library.select': 'open',
  'library.read': 'closed',
  'library.reread': 'open',
  'library.view': 'open',
  'library.storedPdf': 'closed',
  'library.locate': 'open',
  'collections.set': 'open',
  'collections.rename': 'open',
  'files.parse': 'closed',

  compare: 'open',
  'compare.view': 'open',
  'compare.redline': 'open',
  'compare.summary': 'open',
  'index.show': 'open',
  'index.export': picked,
  'index.import': picked,
  'data.backup': picked,
  'data.restore': picked,
  'data.repair': 'open',
  'data.erase': {
    consent: () => ({
      question: notice('consent.erase'),
      detail: notice('consent.eraseDetail'),
      action: 'Erase',
    }),
  },

  'folders.add': picked,
  // The core holds the paths of these three to its own list of watched folders.
  'folders.remove': 'open',
  'folders.retry': 'open',
  'folders.resume': {
    consent: ({ path }) => ({
      question: notice('consent.watch', { path }),
      detail: notice('consent.watchDetail'),
      action: 'Watch',
    }),
  },
  'folders.list': 'open',
  'folders.sync': 'open',
  'ocr.list': 'open',
  'ocr.add': { paths: (input) => ('path' in input ? [input.path] : []) },
  'ocr.remove': 'open',

  search: 'open',
  ask: { paths: ({ attachments }) => attachments.map((file) => ('path' in file ? file.path : undefined)) },
  'ask.prepare': 'open',
  check: { paths: ({ file }) => [file] },
  'tables.open': 'open',
  'tables.fill': 'open',
  'tables.list': 'open',
  'tables.get': 'open',
  'tables.csv': 'open',
  'tables.remove': 'open',
  'tables.grid': 'open',
  'tables.rename': 'open',
  'tables.addColumns': 'open',
  'tables.changeColumn': 'open',
  'tables.removeColumn': 'open',
  'tables.addDocuments': 'open',
  'tables.removeDocument': 'open',
  'tables.cell': 'open',
  'tables.suggest': 'open',
  'tables.editCell': 'open',
  'tables.askCell': 'open',
  'tables.xlsx': 'open',
  'templates.list': 'open',
  'templates.save': 'open',
  'templates.remove': 'open',
  'templates.read': picked,

  'notes.highlight': 'open',
  'notes.keep': 'open',
  'notes.change': 'open',
  'notes.remove': 'open',
  'notes.get': 'open',
  'notes.list': 'open',
  'notes.placed': 'open',
  'notes.export': 'open',
  'notes.pdf': 'open',
  'references.get': 'open',
  'references.set': 'open',
  'references.style': 'open',
  'references.cite': 'open',
  'references.bibliography': 'open',
  'references.import': picked,

  'chats.rename': 'open',
  'chats.setScope': 'open',
  'chats.export': 'open',
  'chats.list': 'open',
  'chats.get': 'open',
  'chats.discardTurn': 'open',
  'chats.remove': 'open',

  'agent.serve': {
    // The window serves on loopback, with the library's token. Anything wider takes the command line.
    allows: ({ host, url, token }) => host === '127.0.0.1' && url === undefined && token === undefined,
    consent: consentToHosts,
  },
  'agent.settings': 'open',
  'agent.configure': { consent: consentToHosts },
  'agent.tasks': 'open',

  status: 'open',
  'connections.list': 'open',
  'models.choose': { paths: ({ chat }) => (chat && isGgufPath(chat) ? [chat] : []) },
  'models.setServer': {
    consent: ({ engine, address }) =>
      address === null
        ? null
        : {
            question: notice('consent.server', { address: addressOf(engine, address) }),
            detail: notice('consent.serverDetail'),
            action: 'Send text there',
          },
  },
  // A name with a slash can send Ollama to any host.
  'models.pull': { allows: ({ name }) => /^[\w.:-]+$/.test(name) },
  'models.import': picked,
  'models.measure': { allows: ({ name }) => !isGgufPath(name) },
  'models.timeMachine': 'open',
  'models.download': { allows: ({ folder }) => folder === undefined },
}
