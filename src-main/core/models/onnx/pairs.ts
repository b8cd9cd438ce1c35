import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { PinciteError } from '../../../contract/errors'
import { notice, verbatim } from '../../../contract/notice'
import type { Entailer, Entailment, Reranker } from '../ports'
import { type InstalledEncoder, isEnglishOnly } from './manifest'
import type { Session } from './session'

// Models that read two texts together.

/** The question or the claim takes at most this share of the window. */
const SHARE_OF_WINDOW = { shortFirst: 0.25, shortLast: 0.5 }

async function logitsOfEach(
  session: Session,
  short: string,
  texts: readonly string[],
  order: 'shortFirst' | 'shortLast',
  signal: AbortSignal,
): Promise<Float32Array[]> {
  const shared = session.tokenize(short).slice(0, Math.ceil(SHARE_OF_WINDOW[order] * session.room.pair))
  const all: Float32Array[] = []
  for (const text of texts) {
    signal.throwIfAborted()
    const own = session.tokenize(text).slice(0, session.room.pair - shared.length)
    all.push((await (order === 'shortFirst' ? session.run(shared, own) : session.run(own, shared))).values)
  }
  return all
}

export function rerankerOver(session: Session, { manifest }: InstalledEncoder): Reranker {
  const { scale, offset } = manifest.calibration
  return {
    englishOnly: isEnglishOnly(manifest),
    score: async (question, texts, signal) =>
      (await logitsOfEach(session, question, texts, 'shortFirst', signal)).map(([logit = 0]) => scale * logit + offset),
  }
}

/** Each model has its labels in an order of its own. */
function labelPlaces(folder: string): Entailment {
  const { id2label = {} } = JSON.parse(readFileSync(join(folder, 'config.json'), 'utf8'))
  function placeOf(label: string): number {
    const found = Object.entries(id2label).find(([, name]) => String(name).toLowerCase() === label)
    if (found) return Number(found[0])
    const reason = verbatim(`its config.json has no label "${label}"`)
    throw new PinciteError('model_failed', notice('model.cannotLoad', { folder, reason }))
  }
  return { entailment: placeOf('entailment'), neutral: placeOf('neutral'), contradiction: placeOf('contradiction') }
}

export function entailerOver(session: Session, { manifest, folder }: InstalledEncoder): Entailer {
  const places = labelPlaces(folder)
  function chancesOf(logits: Float32Array): Entailment {
    const weights = logits.map((logit) => Math.exp(manifest.calibration.scale * (logit - Math.max(...logits))))
    const chance = (place: number) => (weights[place] ?? 0) / weights.reduce((sum, weight) => sum + weight)
    return {
      entailment: chance(places.entailment),
      neutral: chance(places.neutral),
      contradiction: chance(places.contradiction),
    }
  }
  return {
    englishOnly: isEnglishOnly(manifest),
    judge: async (claim, premises, signal) =>
      (await logitsOfEach(session, claim, premises, 'shortLast', signal)).map(chancesOf),
  }
}
