import type { Checked } from '../../src-main/contract/answer'
import { needsAttention } from '../../src-main/contract/wording'
import { t } from '../preferences'
import { Finding } from './Verdicts'

export function Findings({ sentences, citations }: Pick<Checked, 'sentences' | 'citations'>) {
  const flagged = [...sentences.entries()].filter(([, sentence]) => needsAttention(sentence))
  if (flagged.length === 0) return null
  return (
    <ol className="findings" aria-label={t('Needs attention')}>
      {flagged.map(([i, sentence]) => (
        <Finding key={i} sentence={sentence} cited={sentence.citations.flatMap((n) => citations[n - 1] ?? [])} />
      ))}
    </ol>
  )
}
