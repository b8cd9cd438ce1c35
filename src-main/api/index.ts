// What `import 'pincite'` gives.

import { resolve } from 'node:path'
import type { EnglishEvent } from '../contract/english-call'
import { PinciteError } from '../contract/errors'
import { notice } from '../contract/notice'
import { startLibrary } from './library-host'
import type * as Published from './published'

/** The program may have changed its folder since the library's process began. */
const absolute = (paths: string[]) => (Array.isArray(paths) ? paths.map((path) => resolve(path)) : paths)

export const openLibrary: typeof Published.openLibrary = async ({ home, ollamaHost, chatModel, embedModel } = {}) => {
  const { env } = process
  const { call, close } = startLibrary({
    ...env,
    PINCITE_HOME: home ?? env.PINCITE_HOME,
    OLLAMA_HOST: ollamaHost ?? env.OLLAMA_HOST,
    PINCITE_CHAT_MODEL: chatModel ?? env.PINCITE_CHAT_MODEL,
    PINCITE_EMBED_MODEL: embedModel ?? env.PINCITE_EMBED_MODEL,
  })
  // A library that cannot be used says so now.
  await call('folders.list', {}).catch((error) => close().then(() => Promise.reject(error)))

  return {
    async add(paths, { signal, ...options } = {}) {
      const results = await call('library.add', { ...options, paths: absolute(paths) }, { signal })
      await call('library.index', {}, { signal })
      return results
    },
    list: () => call('library.list', {}),
    search: async (text, { signal, ...options } = {}) => (await call('search', { ...options, text }, { signal })).hits,
    async ask(text, { signal, onText, ...options } = {}) {
      const onEvent = (event: EnglishEvent) => event.type === 'text' && onText?.(event.text)
      const answer = await call('ask', { ...options, text }, { signal, onEvent })
      // The core keeps half an answer for a person to read. A program could take it for a whole one.
      if (signal?.aborted) throw new PinciteError('cancelled', notice('stopped'))
      return answer
    },
    close,
  }
}
