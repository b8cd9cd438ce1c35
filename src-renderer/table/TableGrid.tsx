import './table.css'
import { SearchX, TriangleAlert } from 'lucide-react'
import { memo } from 'react'
import type { Answer } from '../../src-main/contract/answer'
import type { Table, TableRow } from '../../src-main/contract/table'
import { caveatsOf, isSetUpAdvice } from '../../src-main/contract/wording'
import { CitedText } from '../chat/CitedText'
import { say, t } from '../preferences'
import { openDocument } from '../viewer/store'

function Cell({ answer }: { answer: Answer | null }) {
  if (!answer) return <span className="muted">{t('Not asked yet')}</span>
  const caveats = caveatsOf(answer)
    .filter((notice) => !isSetUpAdvice(notice))
    .map(say)
    .join(' ')
  return (
    <>
      {answer.status !== 'not_found' ? (
        <div className={answer.mode === 'quote' && answer.status === 'answered' ? 'quoted-cell' : undefined}>
          <CitedText {...answer} />
        </div>
      ) : (
        <span className="eyebrow">
          <SearchX /> {answer.absence === 'whole' ? t('Not there') : t('Not found')}
        </span>
      )}
      {caveats && (
        <span className="flag partial">
          <TriangleAlert />
          {caveats}
        </span>
      )}
    </>
  )
}

const Row = memo(({ row }: { row: TableRow }) => (
  <tr>
    <th scope="row">
      <button type="button" onClick={() => openDocument(row.docId)}>
        {row.doc}
      </button>
    </th>
    {[...row.cells.entries()].map(([column, answer]) => (
      <td key={column}>
        <Cell answer={answer} />
      </td>
    ))}
  </tr>
))

export function TableGrid({ table }: { table: Table }) {
  return (
    <table className="answers">
      <thead>
        <tr>
          {[...[t('Document'), ...table.questions].entries()].map(([column, title]) => (
            <th key={column} scope="col" dir="auto">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {table.rows.map((row) => (
          <Row key={row.docId} row={row} />
        ))}
      </tbody>
    </table>
  )
}
