import type { Ranking, Usage } from '../../contract/answer'
import type { Notice } from '../../contract/notice'

/** What the steps so far have to tell the user, and what they cost. */
export type Trail = Readonly<{
  notices: readonly Notice[]
  leftOut: readonly Notice[]
  ranking: readonly Ranking[]
  usage: Usage
}>

export function joinTrails(...trails: readonly Partial<Trail>[]): Trail {
  const sum = (kind: keyof Usage) => trails.reduce((all, { usage }) => all + (usage?.[kind] ?? 0), 0)
  return {
    notices: trails.flatMap(({ notices = [] }) => notices),
    leftOut: trails.flatMap(({ leftOut = [] }) => leftOut),
    ranking: trails.flatMap(({ ranking = [] }) => ranking),
    usage: { promptTokens: sum('promptTokens'), outputTokens: sum('outputTokens') },
  }
}

/** The same value with more on its trail. */
export const noting = <T extends { trail: Trail }>(value: T, ...more: readonly Partial<Trail>[]): T => ({
  ...value,
  trail: joinTrails(value.trail, ...more),
})
