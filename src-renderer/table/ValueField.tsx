import { useState } from 'react'
import { valueInWords } from '../../src-main/contract/cell-wording'
import type { CellAddress, Column, ColumnType, GridCell } from '../../src-main/contract/table'
import { focusOn } from '../layout'
import { localeOf, t } from '../preferences'
import { editCell } from './actions'

const EXAMPLES: Partial<Record<ColumnType, string>> = { date: '2025-03-31', amount: '$1,200', duration: '30 days' }

type Props = { address: CellAddress; column: Column; cell: GridCell }

function ChoiceField({ address, column: { type, options }, cell: { value } }: Props) {
  const choices = new Set([...(type === 'yes_no' ? ['yes', 'no'] : options), ...(value ? [value.text] : [])])
  return (
    <select
      id="cell-value"
      className="field fill"
      aria-label={t('Value')}
      value={value?.text ?? ''}
      onKeyDown={({ key }) => key === 'Escape' && focusOn('review-grid')}
      onChange={({ target }) => editCell(address, { value: target.value })}
    >
      <option value="">{t('No value')}</option>
      {[...choices].map((text) => (
        <option key={text} value={text}>
          {valueInWords(type, { text }, localeOf())}
        </option>
      ))}
    </select>
  )
}

/** What is typed is saved on Enter and on leaving the field. Escape takes it back. */
function TextField({ address, column, cell }: Props) {
  const [typed, setTyped] = useState<string | null>(null)
  const saved = cell.value?.text ?? ''
  function save(): void {
    if (typed !== null && typed !== saved) void editCell(address, { value: typed }).then(() => setTyped(null))
  }
  return (
    <input
      id="cell-value"
      className="field fill"
      dir="auto"
      aria-label={t('Value')}
      placeholder={t('Your own value') + (column.type in EXAMPLES ? ` (${EXAMPLES[column.type]})` : '')}
      value={typed ?? saved}
      onFocus={({ target }) => target.select()}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={save}
      onKeyDown={({ key, nativeEvent }) => {
        if (key === 'Escape') setTyped(null)
        if ((key === 'Enter' || key === 'Escape') && !nativeEvent.isComposing) focusOn('review-grid')
      }}
    />
  )
}

export const ValueField = (props: Props) =>
  props.column.type === 'yes_no' || props.column.type === 'choice' ? (
    <ChoiceField {...props} />
  ) : (
    <TextField {...props} />
  )
