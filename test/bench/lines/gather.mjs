// Searches for each labelled question from source, and keeps the signals of the lines that were weighed.
import { resolveScope } from '../../../src-main/core/library/scope.ts'
import { findPassages } from '../../../src-main/core/search/find-passages.ts'
import { buildQuery } from '../../../src-main/core/search/query.ts'
import { judgeLines, PASSAGES_FOR_LINES } from '../../../src-main/core/search/rank-lines.ts'

const RUN = 6
const COVERED = 0.7
const LEAST_PART_BYTES = 40

const lettersOf = (text) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')

/** As the scorer judges it. */
function covers(text, evidence) {
  const [whole, wanted] = [lettersOf(text), lettersOf(evidence)]
  const runs = Array.from({ length: Math.max(1, wanted.length - RUN + 1) }, (_, i) => wanted.slice(i, i + RUN))
  return runs.filter((run) => whole.includes(run)).length >= COVERED * runs.length
}

const answers = (text, evidence) =>
  evidence.some((one) => covers(text, one) || (Buffer.byteLength(text) >= LEAST_PART_BYTES && covers(one, text)))

/** The services with only those models that a way of reading has. */
export function withModelsFor(way, services) {
  const { encoders } = services
  const limited = {
    vectorSpaces: () => (way === 'words' ? [] : encoders.vectorSpaces()),
    embedder: (space) => encoders.embedder(space),
    reranker: async (reach) => (way === 'words' || way === 'vectors' ? null : encoders.reranker(reach)),
  }
  return { ...services, encoders: limited }
}

export async function rowOf(services, { file, evidence, ...known }) {
  const { signal } = new AbortController()
  const docIds = resolveScope(services.db, { docs: [file.name] })
  const query = buildQuery(services.db, docIds, known.question, [])
  const search = await findPassages(services, query, docIds, PASSAGES_FOR_LINES, signal, { isForLines: true })
  const { reading, candidates } = await judgeLines(services.db, query, search, signal)
  const lines = candidates.map(({ line, signals }) => ({ signals, isTrue: answers(line.text, evidence) }))
  return { ...known, reading, isPresent: evidence.length > 0, lines }
}
