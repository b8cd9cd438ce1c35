import { utimesSync } from 'node:fs'
import { join } from 'node:path'
import { startCore } from './core'

/** A core that watches a folder with these files in it. */
export async function watching(files, options = {}) {
  const core = await startCore(options)
  let clock = 1e9
  const age = (path) => utimesSync(path, ++clock, clock)
  /** A file that was saved a while ago, so that no test waits for it to settle. */
  const save = (name, content) => {
    const path = core.file(name, content)
    age(path)
    return path
  }
  const root = join(core.folder, 'files')
  for (const [name, content] of Object.entries(files)) save(name, content)
  await core.call('folders.add', { path: root })
  const names = async () => (await core.call('library.list')).map(({ doc }) => doc)
  const sync = () => core.call('folders.sync').then(names)
  await sync()
  return { ...core, root, age, save, names, sync }
}

/** Each document's name, text and collections. */
export async function holdingsOf({ call }) {
  const textOf = async (docId) => (await call('library.view', { docId })).lines.map(({ text }) => text).join(' ')
  const listed = await call('library.list')
  return Promise.all(listed.map(async ({ docId, doc, collections }) => [doc, await textOf(docId), ...collections]))
}
