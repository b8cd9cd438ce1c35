import { Download, History, Play, Table2, Trash2 } from 'lucide-react'
import { type MouseEvent, useState } from 'react'
import { counted, isSetUpAdvice } from '../../src-main/contract/wording'
import { ScopeChip } from '../chat/ScopeChip'
import { say, t } from '../preferences'
import { report } from '../ui/Alerts'
import { Messages } from '../ui/Callout'
import { IconButton } from '../ui/IconButton'
import { Menu } from '../ui/Menu'
import { Progress } from '../ui/Progress'
import { exportTable, fillTable, removeTable, showTable, startTable, useTables } from './store'
import { TableGrid } from './TableGrid'

function TableBar() {
  const { tables, current, filling } = useTables()

  if (!current) return null
  const left = current.cellCount - current.cellsDone
  return (
    <header className="bar">
      <h2 className="bar-title truncate">
        {say(counted(current.questions.length, 'question'))} × {say(counted(current.rows.length, 'document'))}
      </h2>
      {left > 0 && !filling && (
        <button type="button" className="button" onClick={() => fillTable(current)}>
          <Play /> {t('Resume ({} left)', left)}
        </button>
      )}
      <IconButton icon={Download} label={t('Export as CSV')} onClick={() => exportTable(current.id)} />
      <IconButton
        icon={Trash2}
        label={t('Delete table')}
        disabled={filling !== null}
        onClick={() => removeTable(current.id)}
      />
      <Menu
        items={tables.map(({ id, questions }) => ({
          key: String(id),
          label: questions.join(' '),
          icon: Table2,
          onSelect: () => showTable(id),
        }))}
      >
        <IconButton icon={History} label={t('Earlier tables')} disabled={filling !== null} />
      </Menu>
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
  const advice = current?.rows.flatMap(({ cells }) =>
    cells.flatMap((cell) => cell?.notices.filter(isSetUpAdvice) ?? []),
  )
  function press({ detail: clicks }: MouseEvent): void {
    // The second click of a double click would land on Stop.
    if (clicks > 1) return
    if (filling) filling.stop()
    else startTable(questions).then(() => setText(''), report)
  }
  return (
    <section className="pane" aria-label={t('Table')}>
      <TableBar />
      {current ? (
        <div className="scroll">
          <TableGrid table={current} />
        </div>
      ) : (
        <div className="empty">
          <Table2 />
          <p>
            {t(
              'Ask every document the same questions: a row for each document, a column for each question, and a citation in every cell.',
            )}
          </p>
        </div>
      )}
      <div className="composer">
        <Messages messages={advice ?? []} />
        {filling && <Progress {...filling} />}
        <textarea
          aria-label={t('Questions')}
          dir="auto"
          placeholder={t('One question on each line')}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <div className="composer-tools">
          <ScopeChip />
          <button
            type="button"
            className="button primary"
            disabled={!filling && questions.length === 0}
            onClick={press}
          >
            {filling ? t('Stop') : t('Make table')}
          </button>
        </div>
      </div>
    </section>
  )
}
