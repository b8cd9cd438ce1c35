import { diffArrays } from 'diff'
import type { Sentence } from '../../contract/answer'
import { fold } from '../text/language/fold'

const segmenter = new Intl.Segmenter('zh', { granularity: 'word' })
/** A longer stretch is no changed word, but another part of the line. */
const MOST_WORDS = 5

const wordsOf = (text: string) => [...segmenter.segment(text)].filter(({ isWordLike }) => isWordLike)

/** The words in which a sentence and the line that it nearly copies differ. */
export function differingWords(said: string, source: string): Sentence['differing'] {
  const changes = diffArrays(wordsOf(source), wordsOf(said), {
    comparator: (a, b) => fold(a.segment) === fold(b.segment),
  })
  const stretchesIn = (text: string, side: 'added' | 'removed') =>
    changes
      .filter((change) => change[side] && change.value.length <= MOST_WORDS)
      .map(({ value }) => text.slice(value[0]?.index, (value.at(-1)?.index ?? 0) + (value.at(-1)?.segment.length ?? 0)))
  return { said: stretchesIn(said, 'added'), source: stretchesIn(source, 'removed') }
}
