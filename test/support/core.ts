import { onTestFinished } from 'vitest'
import { methods } from '../../src-main/contract/methods'
import { configFrom } from '../../src-main/core/base/config'
import { createCore } from '../../src-main/core/core'
import { createWorkspace } from './workspace'

/** The core in this process, on a workspace of its own. Every result is checked against the contract. */
export async function startCore(options = {}) {
  const workspace = await createWorkspace(options)
  const open = (env = {}) =>
    createCore({
      ...configFrom({ ...workspace.env, ...env }),
      modelFolders: options.modelFolders ?? [],
      ...options.config,
    })
  let core = open()
  onTestFinished(async () => {
    await core.close()
    workspace.dispose()
  })
  const call = async (method, request = {}, callOptions = {}) =>
    methods[method].output.parse(await core.call(method, request, callOptions))
  const add = (...paths) => call('library.add', { paths })
  return {
    ...workspace,
    call,
    add,
    /** Writes and imports files given as `{ name: content }`. */
    addFiles: (files) => add(...Object.entries(files).map(([name, content]) => workspace.file(name, content))),
    ask: (text, request = {}, callOptions = {}) => call('ask', { text, ...request }, callOptions),
    search: async (text, request = {}) => (await call('search', { text, ...request })).hits,
    async reopen(env) {
      await core.close()
      core = open(env)
    },
  }
}

/** The text that a sentence of an answer cites. */
export const citedBy = (answer, sentence) => sentence.citations.map((n) => answer.citations[n - 1].quote).join(' ')
