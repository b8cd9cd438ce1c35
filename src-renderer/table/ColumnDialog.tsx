import { type FormEvent, useState } from 'react'
import { COLUMN_TYPES } from '../../src-main/contract/cell-wording'
import { type Column, ColumnType } from '../../src-main/contract/table'
import { t } from '../preferences'
import { Button } from '../ui/Button'
import { Dialog } from '../ui/Dialog'
import { Labelled } from '../ui/Labelled'
import { closeDialog, saveColumn } from './actions'

/** Without a column, it adds one. */
export function ColumnDialog({ id, column }: { id: number; column?: Column }) {
  const [type, setType] = useState(column?.type ?? 'text')
  const [isSaving, setSaving] = useState(false)
  function save(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault()
    const form = new FormData(event.currentTarget)
    const text = (name: string) => String(form.get(name) ?? '')
    const options = text('options')
      .split('\n')
      .filter((option) => option.trim())
    setSaving(true)
    void saveColumn(id, { question: text('question'), title: text('title'), type, options }, column).then(() =>
      setSaving(false),
    )
  }
  return (
    <Dialog title={column ? t('Edit column…') : t('Add a column')} className="form-dialog" onClose={closeDialog}>
      <form className="stack" onSubmit={save}>
        <Labelled label={t('Question')} help={t('A whole question in the documents’ own words finds most.')}>
          <input className="field" name="question" dir="auto" required defaultValue={column?.question} />
        </Labelled>
        <div className="side-by-side-fields">
          <Labelled label={t('Short title')}>
            <input className="field" name="title" dir="auto" maxLength={100} defaultValue={column?.title} />
          </Labelled>
          <Labelled label={t('Type')}>
            <select className="field" value={type} onChange={({ target }) => setType(ColumnType.parse(target.value))}>
              {ColumnType.options.map((one) => (
                <option key={one} value={one}>
                  {t(COLUMN_TYPES[one])}
                </option>
              ))}
            </select>
          </Labelled>
        </div>
        {type === 'choice' && (
          <Labelled label={t('Choices')} help={t('One on each line, as the documents would write it.')}>
            <textarea className="field" name="options" dir="auto" required defaultValue={column?.options.join('\n')} />
          </Labelled>
        )}
        <div className="row end">
          <Button onClick={closeDialog}>{t('Cancel')}</Button>
          <Button type="submit" className="primary" disabled={isSaving}>
            {t('Save')}
          </Button>
        </div>
      </form>
    </Dialog>
  )
}
