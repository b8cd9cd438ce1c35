// Whole answers from the Ollama model in PINCITE_CHAT_MODEL: beside the baseline, and during an import.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'
import { corpusOf, writeNotes } from './corpus.mjs'
import { batchOf, environment, PINCITE, report, succeed, timed } from './measure.mjs'

const QUESTIONS = 20

/** The mean wait for an answer. A first question, which loads the models, is not counted. */
async function meanWait([program, ...args], env, questions, pauseMs = 0) {
  const child = spawn(program, [...args, 'ask', '--batch', '-'], { env, stdio: ['pipe', 'pipe', 'ignore'] })
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]()
  const waits = []
  for (const text of ['Who signed the letter?', ...questions]) {
    await sleep(pauseMs)
    waits.push(
      await timed(async () => {
        child.stdin.write(batchOf([text]))
        const { error } = JSON.parse((await answers.next()).value)
        if (error) throw new Error(error.message)
      }),
    )
  }
  child.stdin.end()
  await once(child, 'close')
  return waits.slice(1).reduce((sum, wait) => sum + wait) / questions.length
}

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
  const step = Math.max(1, Math.floor(questions.length / QUESTIONS))
  const asked = questions.filter((_, i) => i % step === 0).slice(0, QUESTIONS)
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
