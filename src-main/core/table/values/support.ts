import type { SearchNeeds } from '../../search/needs'
import { rarityIn } from '../../search/rarity'
import { detectLanguage } from '../../text/language/detect'
import { coverage, distinct, termSetOf } from '../../text/language/match'
import { keywordsOf } from '../../text/language/terms'

/** Of entailment. Below `possible`, a clause is about something else. */
export const LIKELIHOOD = { possible: 0.1, likely: 0.5, clear: 0.8 }
/** The model takes any period of notice for the one that is asked about, so the clause must have the question's words too. */
const LEAST_SHARED = 0.6

/** How a premise bears on a statement. The likelihoods are null if no model reads their language. */
export type Support = { entailment: number | null; contradiction: number | null; sharesWords: boolean }
export type Judge = (statement: string, premise: string) => Promise<Support>

export const isClear = ({ entailment, sharesWords }: Support) => sharesWords && (entailment ?? 1) >= LIKELIHOOD.clear

export function judgeWith({ db, encoders }: SearchNeeds, signal: AbortSignal): Judge {
  const weigh = rarityIn(db)
  return async (statement, premise) => {
    const reach = detectLanguage(`${statement} ${premise}`) === 'english' ? 'english' : 'many'
    const entailer = await encoders.entailer(reach)
    const [judged] = (await entailer?.judge(statement, [premise], signal)) ?? []
    const shared = coverage(distinct(keywordsOf(statement)).map(weigh), [termSetOf(premise), 1])
    return {
      entailment: judged?.entailment ?? null,
      contradiction: judged?.contradiction ?? null,
      sharesWords: shared >= LEAST_SHARED,
    }
  }
}
