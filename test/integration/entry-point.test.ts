import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, onTestFinished, test } from 'vitest'
import { runProgram } from '../support/command'
import { CAPABLE } from '../support/scripted-ollama'
import { createWorkspace, ROOT } from '../support/workspace'

const ENTRY = pathToFileURL(join(ROOT, 'out', 'cli', 'index.js')).href
const { openLibrary } = await import(ENTRY)

async function opened(script) {
  const workspace = await createWorkspace({ ollama: script })
  const options = { home: workspace.home, ollamaHost: workspace.ollama.host, chatModel: '', embedModel: 'none' }
  const library = await openLibrary(options)
  onTestFinished(() => library.close().then(workspace.dispose))
  return { ...workspace, library, options }
}

test('a program adds, searches and asks, and hears the words as they come', async () => {
  const { library, file, folder } = await opened({ models: [CAPABLE], reply: () => 'The boiler is new.' })
  const results = await library.add([file('a.txt', 'The boiler is new.'), join(folder, 'absent')])
  expect(results).toMatchObject([{ status: 'added' }, { error: { code: 'file_missing' } }])
  expect(await library.list()).toMatchObject([{ doc: 'a.txt', state: 'ready' }])
  expect(await library.search('boiler')).toMatchObject([{ quote: 'The boiler is new.' }])
  const pieces = []
  const { answer } = await library.ask('Is the boiler new?', { onText: (text) => pieces.push(text) })
  expect([answer, pieces.join('')]).toEqual(['The boiler is new. [1]', 'The boiler is new.'])
})

test('wrong use, a stop, a closed library and an unusable folder each reject with their code', async () => {
  const { library, file, options } = await opened({ models: [CAPABLE], reply: () => ({ text: 'The', end: 'hang' }) })
  const codeOf = (result) => result.then(null, ({ code }) => code)
  expect(await codeOf(library.add('a.txt'))).toBe('usage')
  await library.add([file('a.txt', 'The boiler is new.')])
  const stopper = new AbortController()
  const asking = library.ask('Is the boiler new?', { signal: stopper.signal, onText: () => stopper.abort() })
  expect(await codeOf(asking)).toBe('cancelled')
  await library.close()
  expect(await codeOf(library.list())).toBe('core_stopped')
  expect(await codeOf(openLibrary({ ...options, home: file('in the way', 'x') }))).toBe('library_unusable')
})

test('a program that never closes its library still ends', async () => {
  const { env } = await opened()
  const script = `console.log(await (await (await import('${ENTRY}')).openLibrary()).list())`
  const { status, stdout } = await runProgram([process.execPath, '--input-type=module', '-e', script], env)
  expect([status, stdout]).toEqual([0, '[]\n'])
})
