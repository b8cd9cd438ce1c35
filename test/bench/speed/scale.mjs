// One library, grown through each size. Its text is generated and really imported; its vectors are random.
import { rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { configFrom } from '../../../src-main/core/base/config.ts'
import { createServices } from '../../../src-main/core/services.ts'
import { countPassages, listDocuments } from '../../../src-main/core/store/catalogue.ts'
import { insertVectors, pendingPassages, unfinishedDocuments } from '../../../src-main/core/store/vectors.ts'
import { randomFrom } from '../../support/prose.ts'
import { candidateSearch, releasedCandidateSearch } from './candidates.mjs'
import { questionAbout, writeNotes } from './corpus.mjs'
import {
  batchOf,
  environment,
  median,
  PINCITE,
  peakMemoryMb,
  percentile,
  report,
  succeed,
  timeEach,
} from './measure.mjs'

const PASSAGES_EACH = 100
const DIMENSIONS = 384
const QUERIES = 60

const random = randomFrom(1)
const randomVector = () => Array.from({ length: DIMENSIONS }, () => random() - 0.5)

const timeCandidates = (search, docIds, seeds) =>
  timeEach(seeds, async (seed) => {
    const found = await search(docIds, questionAbout(seed), randomVector())
    if (found.length === 0) throw new Error(`Nothing was found for: ${questionAbout(seed)}`)
  })

export default async function measureScale({ scratch, sizes, release: checkout }) {
  const env = environment(scratch, 'scale')
  const { services, release } = createServices(configFrom(env), () => {}, new AbortController().signal)
  const { db, encoders, indexer } = services
  const embedder = await encoders.embedder(encoders.vectorSpaces()[0])
  const ours = await candidateSearch(db, embedder)
  const released = checkout && (await releasedCandidateSearch(db, embedder, checkout))

  for (const size of sizes) {
    const [held, before] = [listDocuments(db).length, countPassages(db)]
    const folder = writeNotes(join(scratch, `notes-${size}`), held, size / PASSAGES_EACH - held, PASSAGES_EACH)
    let run
    const importPeak = await peakMemoryMb(async () => {
      run = await succeed([...PINCITE, 'add', '--keywords-only', folder], env)
    })
    rmSync(folder, { recursive: true })
    for (const { docId } of unfinishedDocuments(db, embedder))
      insertVectors(
        db,
        embedder.name,
        pendingPassages(db, embedder, docId).map((id) => ({ id, vector: randomVector() })),
      )
    await indexer.sketch()

    const documents = listDocuments(db)
    const seeds = Array.from({ length: QUERIES }, (_, i) => Math.floor((i * documents.length) / QUERIES))
    // Untimed, so that the system's cache of the file favours neither build.
    await timeCandidates(ours, null, seeds)
    const whole = await timeCandidates(ours, null, seeds)
    const one = await timeCandidates(ours, [documents[0].id], seeds)
    const search = (count) =>
      succeed([...PINCITE, 'search', '--batch', '-'], env, { input: batchOf(seeds.slice(0, count).map(questionAbout)) })
    console.log(`${countPassages(db)} passages in ${documents.length} documents`)
    report('  Import, for each new passage', run.ms / (countPassages(db) - before), 'ms')
    report('  Peak memory meanwhile', importPeak, 'MB')
    report('  Candidate search, median', median(whole), 'ms')
    report('  Candidate search, 95th percentile', percentile(whole, 0.95), 'ms')
    if (released) {
      const theirs = median(await timeCandidates(released, null, seeds))
      report('  Candidate search of the released build, median', theirs, 'ms')
      report('  Faster by', theirs / median(whole), '×')
    }
    report('  Candidate search in one document, median', median(one), 'ms')
    report('  One whole search from a cold start', (await search(1)).ms / 1000, 's')
    report('  Peak memory of searching', await peakMemoryMb(() => search(15)), 'MB')
    report('  Database', statSync(db.name).size / 2 ** 20, 'MB')
  }
  release()
}
