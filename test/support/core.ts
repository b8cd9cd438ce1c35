import { onTestFinished } from 'vitest'
import { callingInEnglish } from '../../src-main/contract/english-call'
import { methods } from '../../src-main/contract/methods'
import { configFrom, modelsFolder } from '../../src-main/core/base/config'
import { createCore } from '../../src-main/core/core'
import { createWorkspace } from './workspace'

/** The core in this process, on a workspace of its own. Every result is checked against the contract, and `call` gives notices in English. */
export async function startCore(options = {}) {
  const workspace = await createWorkspace(options)
  const open = (env = {}) =>
    createCore(
      {
        ...configFrom({ ...workspace.env, ...env }),
        modelFolders: options.modelFolders ?? [modelsFolder(workspace.home)],
        ...options.config,
      },
      options.listener,
      options,
    )
  let core = open()
  onTestFinished(async () => {
    await core.close()
    workspace.dispose()
  })
  const callForCodes = async (method, request = {}, callOptions = {}) =>
    methods[method].output.parse(await core.call(method, request, callOptions))
  const call = callingInEnglish(callForCodes)
  const add = (...paths) => call('library.add', { paths })
  return {
    ...workspace,
    call,
    callForCodes,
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
