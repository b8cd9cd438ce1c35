// Importing a folder and searching it from a cold start, beside the baseline; and the recall of its vector index.
import { mkdirSync } from 'node:fs'
import { configFrom } from '../../../src-main/core/base/config.ts'
import { createServices } from '../../../src-main/core/services.ts'
import { idsIn, listDocuments, passageScope } from '../../../src-main/core/store/catalogue.ts'
import { nearestVectors } from '../../../src-main/core/store/nearest.ts'
import { similarities } from '../../../src-main/core/store/vectors.ts'
import { corpusOf } from './corpus.mjs'
import { batchOf, environment, median, PINCITE, peakMemoryMb, report, succeed, timed, timeEach } from './measure.mjs'

async function reportRecall(env, questions) {
  const { services, release } = createServices(configFrom(env), () => {}, new AbortController().signal)
  const { db, encoders } = services
  const { name, embedTexts } = await encoders.embedder(encoders.vectorSpaces()[0])
  const queries = await embedTexts(questions)
  const [largest] = listDocuments(db).toSorted((a, b) => b.passageCount - a.passageCount)
  for (const docIds of [null, [largest.id]]) {
    const scope = passageScope(db, docIds)
    const kept = queries.flatMap((query) => {
      const exact = similarities(db, name, query, idsIn(scope))
        .sort((a, b) => b.score - a.score)
        .slice(0, 10)
      const found = new Set(nearestVectors(db, name, query, scope, 10).map(({ id }) => id))
      return exact.map(({ id }) => found.has(id))
    })
    report(
      `Vector recall@10, ${docIds ? 'largest document' : 'library'} (${scope.size} passages)`,
      kept.filter(Boolean).length / kept.length,
    )
  }
  release()
}

export default async function measureImport(settings) {
  const { scratch, baseline } = settings
  const { folder, questions } = await corpusOf(settings)
  const coldSearch = async (program, env) =>
    median(
      await timeEach(questions.slice(0, 3), (text) =>
        succeed([...program, 'search', '--batch', '-'], env, { input: batchOf([text]) }),
      ),
    )

  const env = environment(scratch, 'import')
  const ours = {
    keywords: (await succeed([...PINCITE, 'add', '--keywords-only', folder], environment(scratch, 'keywords'))).ms,
  }
  report('Until keyword search works', ours.keywords / 1000, 's')
  const peak = await peakMemoryMb(async () => {
    ours.whole = await timed(() => succeed([...PINCITE, 'add', folder], env))
  })
  report('Until fully indexed, from nothing', ours.whole / 1000, 's')
  report('Peak memory meanwhile', peak, 'MB')
  ours.search = await coldSearch(PINCITE, env)
  report('One search from a cold start', ours.search / 1000, 's')
  await reportRecall(env, questions)

  if (!baseline) return
  const theirs = environment(scratch, 'import-baseline')
  mkdirSync(theirs.PINCITE_HOME)
  const { ms } = await succeed([...baseline, 'add', folder], theirs)
  const search = await coldSearch(baseline, theirs)
  report('Baseline: add', ms / 1000, 's')
  report('Baseline: one search', search / 1000, 's')
  report('Keyword search works sooner by', ms / ours.keywords, '×')
  report('Fully indexed sooner by', ms / ours.whole, '×')
  report('Search is faster by', search / ours.search, '×')
}
