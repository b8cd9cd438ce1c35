// What checking a sentence costs beside a reranked search of the same library, and the memory of the model that does it.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { sampleOf } from './asking.mjs'
import { corpusOf } from './corpus.mjs'
import { batchOf, environment, median, memoryMb, PINCITE, report, succeed, timed } from './measure.mjs'

const CASES = 30

/** Each text's wait and result, after a first that loads the models, and the memory at the end. */
async function runBatch(command, env, texts) {
  const child = spawn(PINCITE[0], [PINCITE[1], command, '--batch', '-'], { env, stdio: ['pipe', 'pipe', 'ignore'] })
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]()
  const [waits, results] = [[], []]
  for (const text of ['The board met in the spring.', ...texts]) {
    child.stdin.write(batchOf([text]))
    waits.push(await timed(async () => results.push(JSON.parse((await lines.next()).value))))
  }
  const memory = memoryMb(child.pid)
  child.stdin.end()
  await once(child, 'close')
  return { wait: median(waits.slice(1)), results: results.slice(1), memory }
}

/** A sentence of each question's best hit. It loses a word, as a whole line would pass without the model. */
const sentencesFrom = (results) =>
  results.flatMap(({ hits }) => {
    const sentences = hits.flatMap(({ quote }) => quote.split(/(?<=\.)\s+|\n/))
    const words = sentences.find((text) => /^[^|]{80,300}\.$/.test(text))?.split(' ')
    return words?.toSpliced(words.length >> 1, 1).join(' ') ?? []
  })

export default async function measureChecking(settings) {
  const { folder, questions } = await corpusOf(settings)
  const env = environment(settings.scratch, 'import')
  await succeed([...PINCITE, 'add', folder], env)
  const search = await runBatch('search', env, sampleOf(questions, CASES))
  const sentences = sentencesFrom(search.results)
  const check = await runBatch('check', env, sentences)

  const lesser = join(settings.scratch, 'models-without-entailment')
  cpSync(env.PINCITE_MODEL_DIR, lesser, { recursive: true, filter: (path) => !path.includes('nli-deberta') })
  const without = await runBatch('check', { ...env, PINCITE_MODEL_DIR: lesser }, sentences)
  if (without.results.some(({ sentences: [{ reason }] }) => reason === 'entailed'))
    console.log('The entailment model is also in another folder, so its memory cannot be told apart.')
  else report('Memory that the entailment model adds', check.memory - without.memory, 'MB')
  report('A reranked search, median', search.wait, 'ms')
  report(`Checking a sentence, median of ${sentences.length}`, check.wait, 'ms')
  report('Checking costs, of a search', check.wait / search.wait, '×')
}
