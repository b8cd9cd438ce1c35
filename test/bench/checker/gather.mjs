// Runs the checker from source over labelled cases, and keeps each sentence's verdict with the signals behind it.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from '../../../scripts/steps.mjs'
import { configFrom } from '../../../src-main/core/base/config.ts'
import { checkText } from '../../../src-main/core/check/check-text.ts'
import { createCore } from '../../../src-main/core/core.ts'
import { readMarkdown } from '../../../src-main/core/formats/markdown.ts'
import { resolveScope } from '../../../src-main/core/library/scope.ts'
import { createServices } from '../../../src-main/core/services.ts'

const lettersOf = (text) => text.replace(/[^\p{L}\p{N}]/gu, '')

/** A library of the cases' documents in `home`, where it is kept for the next run. */
export async function libraryFor(cases, home, embedModel = 'builtin') {
  const config = {
    ...configFrom({ ...process.env, PINCITE_HOME: home, PINCITE_CHAT_MODEL: 'none', PINCITE_EMBED_MODEL: embedModel }),
    workerScript: join(root, 'out/cli/worker-process.js'),
  }
  const docs = join(home, 'docs')
  mkdirSync(docs, { recursive: true })
  for (const { file } of cases) writeFileSync(join(docs, file.name), file.text)
  const core = createCore(config)
  await core.call('library.add', { paths: [docs] })
  await core.call('library.index', {})
  await core.close()
  return createServices(config, () => {}, new AbortController().signal)
}

/** One row for each sentence. `parts` has the signals of each of its claims. */
export async function rowsOf(services, { file, text, faults, ...known }) {
  const [rows, whole] = [[], lettersOf(text)]
  const stretches = faults.map((ends) => ends.map((end) => lettersOf(text.slice(0, end)).length))
  let [parts, at] = [[], 0]
  const cited = []
  function emit({ type, sentence, citations }) {
    if (type !== 'verdict') return
    cited.push(...citations)
    const start = Math.max(at, whole.indexOf(lettersOf(sentence.text), at))
    at = start + lettersOf(sentence.text).length
    const isSound = !stretches.some(([from, to]) => from < at && start < to)
    rows.push({
      ...known,
      ...sentence,
      doc: file.name,
      isSound,
      parts,
      quotes: sentence.citations.map((n) => cited[n - 1].quote),
    })
    parts = []
  }
  const docIds = resolveScope(services.db, { docs: [file.name] })
  const caller = { signal: new AbortController().signal, emit }
  await checkText(services, readMarkdown(text), docIds, caller, (signals) => parts.push(signals))
  return rows
}
