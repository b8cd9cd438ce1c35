// Whole answers from the model in PINCITE_CHAT_MODEL: beside the baseline, and during an import.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { meanWait, sampleOf } from './asking.mjs'
import { corpusOf, writeNotes } from './corpus.mjs'
import { environment, PINCITE, report, succeed } from './measure.mjs'

const QUESTIONS = 20

async function duringImport(scratch, env, work) {
  const large = writeNotes(join(scratch, 'large'), 1, 400, 100)
  const importing = spawn(PINCITE[0], [PINCITE[1], 'add', large], { env, stdio: 'ignore' })
  await sleep(3000)
  const result = await work()
  if (importing.exitCode !== null) throw new Error('The import ended before the questions did.')
  importing.kill()
  await once(importing, 'close')
  return result
}

export default async function measureAnswers(settings) {
  const { scratch, baseline } = settings
  const { PINCITE_CHAT_MODEL = 'none' } = process.env
  const { folder, questions } = await corpusOf(settings)
  const asked = sampleOf(questions, QUESTIONS)
  const env = environment(scratch, 'answers', { PINCITE_CHAT_MODEL })
  await succeed([...PINCITE, 'add', folder], env)
  const quiet = await meanWait(PINCITE, env, asked)
  report(`A whole answer, chat model ${PINCITE_CHAT_MODEL}`, quiet / 1000, 's')
  // The pause lets the import get back to work before each question.
  report(
    'During an import it is slower by',
    (await duringImport(scratch, env, () => meanWait(PINCITE, env, asked, 2000))) / quiet,
    '×',
  )

  if (!baseline || PINCITE_CHAT_MODEL === 'none') return
  const theirs = environment(scratch, 'answers-baseline', { PINCITE_CHAT_MODEL })
  mkdirSync(theirs.PINCITE_HOME)
  await succeed([...baseline, 'add', folder], theirs)
  const wait = await meanWait(baseline, theirs, asked)
  report('Baseline: a whole answer', wait / 1000, 's')
  report('An answer is faster by', wait / quiet, '×')
}
