import { Download, History, Play, Table2, Trash2 } from 'lucide-react'
import { useState } from 'react'
import { count } from '../../src-main/contract/wording'
import { ScopeChip } from '../chat/ScopeChip'
import { report } from '../ui/Alerts'
import { Confirm } from '../ui/Confirm'
import { IconButton } from '../ui/IconButton'
import { Menu } from '../ui/Menu'
import { Progress } from '../ui/Progress'
import { exportTable, fillTable, removeTable, showTable, startTable, useTables } from './store'
import { TableGrid } from './TableGrid'

function TableBar() {
  const { tables, current, filling } = useTables()
  const [removing, setRemoving] = useState(false)
  if (!current) return null
  const left = current.cellCount - current.cellsDone
  return (
    <header className="bar">
      <h2 className="bar-title truncate">
        {count(current.questions.length, 'question')} across {count(current.rows.length, 'document')}
      </h2>
      {left > 0 && !filling && (
        <button type="button" className="button" onClick={() => fillTable(current)}>
          <Play /> Resume ({left} left)
        </button>
      )}
      <IconButton icon={Download} label="Export as CSV" onClick={() => exportTable(current.id)} />
      <IconButton icon={Trash2} label="Delete table" disabled={filling !== null} onClick={() => setRemoving(true)} />
      <Menu
        items={tables.map(({ id, questions }) => ({
          key: String(id),
          label: questions.join(' '),
          icon: Table2,
          onSelect: () => showTable(id),
        }))}
      >
        <IconButton icon={History} label="Earlier tables" disabled={filling !== null} />
      </Menu>
      {removing && (
        <Confirm
          title="Delete this table?"
          action="Delete"
          onConfirm={() => removeTable(current.id)}
          onClose={() => setRemoving(false)}
        >
          <p>Its answers are deleted for good. The documents stay.</p>
        </Confirm>
      )}
    </header>
  )
}

export function TablePane() {
  const { current, filling } = useTables()
  const [text, setText] = useState('')
  const questions = text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
  const start = () => startTable(questions).then(() => setText(''), report)
  return (
    <section className="pane" aria-label="Table">
      <TableBar />
      {current ? (
        <div className="scroll">
          <TableGrid table={current} />
        </div>
      ) : (
        <div className="empty">
          <Table2 />
          <p>
            Ask every document the same questions: a row for each document, a column for each question, and a citation
            in every cell.
          </p>
        </div>
      )}
      <div className="composer">
        {filling && <Progress {...filling} />}
        <textarea
          aria-label="Questions"
          dir="auto"
          placeholder="One question on each line"
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <div className="composer-tools">
          <ScopeChip />
          <button
            type="button"
            className="button primary"
            disabled={!filling && questions.length === 0}
            onClick={filling?.stop ?? start}
          >
            {filling ? 'Stop' : 'Make table'}
          </button>
        </div>
      </div>
    </section>
  )
}
