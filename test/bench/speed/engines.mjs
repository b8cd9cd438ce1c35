// The same weights on the built-in engine (--gguf) and on Ollama (PINCITE_CHAT_MODEL).
import { statSync } from 'node:fs'
import { meanWait, sampleOf } from './asking.mjs'
import { corpusOf } from './corpus.mjs'
import { environment, PINCITE, peakMemoryMb, report, succeed } from './measure.mjs'

const QUESTIONS = 10

export default async function measureEngines(settings) {
  const { scratch, gguf } = settings
  const served = process.env.PINCITE_CHAT_MODEL
  if (!gguf || !served)
    return console.log('Skipped: it needs --gguf, and the same model’s Ollama name in PINCITE_CHAT_MODEL.')
  const { folder, questions } = await corpusOf(settings)
  const asked = sampleOf(questions, QUESTIONS)
  const using = (model) => environment(scratch, 'engines', { PINCITE_CHAT_MODEL: model })
  await succeed([...PINCITE, 'add', folder], using('none'))

  let builtin
  const peak = await peakMemoryMb(async () => {
    builtin = await meanWait(PINCITE, using(gguf), asked)
  })
  report('A whole answer, built in', builtin / 1000, 's')
  report('Peak memory beyond the size of the weights', peak - statSync(gguf).size / 2 ** 20, 'MB')
  const ollama = await meanWait(PINCITE, using(served), asked)
  report('A whole answer, through Ollama', ollama / 1000, 's')
  report('The built-in engine is faster by', ollama / builtin, '×')
}
