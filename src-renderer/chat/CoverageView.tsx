import type { Answer, Coverage, Ranking } from '../../src-main/contract/answer'
import { counted } from '../../src-main/contract/wording'
import { say, t } from '../preferences'
import { openLines } from '../viewer/store'

const figure = (value: number | null) => value?.toFixed(2) ?? '–'

function RankingTable({ ranking }: { ranking: readonly Ranking[] }) {
  return (
    <table className="ranking">
      <caption>
        {t(
          'Why these passages: keywords, meaning and a bonus for named documents or exact words add up, and the reranker then reorders.',
        )}
      </caption>
      <thead>
        <tr>
          {[t('Passage'), t('Keywords'), t('Meaning'), t('Bonus'), t('Reranker')].map((name) => (
            <th key={name} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {[...ranking.entries()].map(([i, { docId, doc, lines, keywords, vector, bonus, reranker, pointedAt }]) => (
          <tr key={i}>
            <th scope="row">
              <button type="button" className="link truncate" title={doc} onClick={() => openLines(docId, lines)}>
                {lines.join('–')} · {doc}
              </button>
            </th>
            {[figure(keywords), figure(vector), pointedAt ? t('Named') : figure(bonus), figure(reranker)].map(
              (value, column) => (
                <td key={column}>{value}</td>
              ),
            )}
          </tr>
        ))}
      </tbody>
    </table>
  )
}

/** What was searched and read for an answer, and why. */
export function CoverageView({ coverage, writer }: { coverage: Coverage; writer: Answer['model'] }) {
  const { documentsSearched, read, query, ranking } = coverage
  const linesRead = read.reduce((sum, { lines }) => sum + lines, 0)
  return (
    <details className="muted coverage">
      <summary>
        {t('Searched {}, read {}', say(counted(documentsSearched, 'document')), say(counted(linesRead, 'line')))}
      </summary>
      <p>{t('Searched for: {}', query)}</p>
      {read.map(({ docId, doc, lines, totalLines }) => (
        <p key={docId}>
          {lines === totalLines ? t('Read all of {}', doc) : t('Read {} of {} lines of {}', lines, totalLines, doc)}
        </p>
      ))}
      {writer && <p>{t('Written by {}, then checked against the lines.', writer)}</p>}
      {ranking.length > 0 && <RankingTable ranking={ranking} />}
    </details>
  )
}
