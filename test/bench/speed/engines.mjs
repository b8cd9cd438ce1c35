// The same weights on the built-in engine (--gguf) and on Ollama (PINCITE_CHAT_MODEL).
import { statSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { launchApp } from '../../support/app.ts'
import { meanWait, sampleOf } from './asking.mjs'
import { corpusOf } from './corpus.mjs'
import { environment, onScreen, PINCITE, peakMemoryAroundEngineMb, report, succeed } from './measure.mjs'

const QUESTIONS = 5

async function measureMemory(env, question, gguf) {
  const { app, page, ask } = await launchApp(env)
  await ask(question)
  const answered = () => page.locator('.turn[aria-busy]').waitFor({ state: 'detached', timeout: 0 })
  const { engine, others } = await peakMemoryAroundEngineMb(() => sleep(2000).then(answered), app.process().pid)
  await page.locator('.turn .answer').waitFor()
  await app.close()
  report('Peak memory of the window and the core during an answer', others, 'MB')
  report('Peak memory of the engine’s process, with the model', engine, 'MB')
  report('Size of the weights', statSync(gguf).size / 2 ** 20, 'MB')
}

export default async function measureEngines(settings) {
  const { scratch, gguf } = settings
  const served = process.env.PINCITE_CHAT_MODEL
  if (!gguf || !served)
    return console.log('Skipped: it needs --gguf, and the same model’s Ollama name in PINCITE_CHAT_MODEL.')
  const { folder, questions } = await corpusOf(settings)
  const asked = sampleOf(questions, QUESTIONS)
  const using = (model) => environment(scratch, 'engines', { PINCITE_CHAT_MODEL: model })
  await succeed([...PINCITE, 'add', folder], using('none'))

  const builtin = await meanWait(PINCITE, using(gguf), asked)
  report('A whole answer, built in', builtin / 1000, 's')
  const ollama = await meanWait(PINCITE, using(served), asked)
  report('A whole answer, through Ollama', ollama / 1000, 's')
  report('The built-in engine is faster by', ollama / builtin, '×')
  await onScreen(() => measureMemory(using(gguf), asked[0], gguf))
}
