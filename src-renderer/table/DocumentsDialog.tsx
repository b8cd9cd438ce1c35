import { useState } from 'react'
import type { Grid } from '../../src-main/contract/table'
import { call } from '../core'
import { t } from '../preferences'
import { labelOf } from '../state/labels'
import { useLibrary } from '../state/library'
import { Button } from '../ui/Button'
import { Dialog } from '../ui/Dialog'
import { SearchField } from '../ui/SearchField'
import { VirtualList } from '../ui/VirtualList'
import { closeDialog, growTable } from './actions'

export function DocumentsDialog({ table: { id, rows } }: { table: Grid }) {
  const documents = useLibrary((library) => library.documents) ?? []
  const [text, setText] = useState('')
  const [ticked, setTicked] = useState(new Set<string>())
  const present = new Set(rows.map(({ docId }) => docId))
  const absent = documents.filter(
    ({ docId, versions }) => ![{ docId }, ...versions].some((one) => present.has(one.docId)),
  )
  const shown = absent.filter((document) =>
    [labelOf(document), ...document.collections].join(' ').toLowerCase().includes(text.toLowerCase()),
  )
  const shownIds = new Set(shown.map(({ docId }) => docId))
  const isAll = shown.length > 0 && shownIds.isSubsetOf(ticked)
  return (
    <Dialog title={t('Add documents')} className="form-dialog documents-dialog" onClose={closeDialog}>
      <div className="row unwrapped">
        <input
          type="checkbox"
          aria-label={t('Select all')}
          checked={isAll}
          onChange={() => setTicked(isAll ? ticked.difference(shownIds) : ticked.union(shownIds))}
        />
        <SearchField label={t('Filter by name or collection')} value={text} onChange={setText} />
      </div>
      {absent.length === 0 && <p className="muted">{t('Every document of the library is in this table.')}</p>}
      <VirtualList label={t('Documents')} items={shown} rowHeight={28} keyOf={({ docId }) => docId}>
        {(document) => (
          <label className="row unwrapped">
            <input
              type="checkbox"
              checked={ticked.has(document.docId)}
              onChange={() => setTicked(ticked.symmetricDifference(new Set([document.docId])))}
            />
            <span className="truncate">{labelOf(document)}</span>
          </label>
        )}
      </VirtualList>
      <div className="row end">
        <Button onClick={closeDialog}>{t('Cancel')}</Button>
        <Button
          className="primary"
          disabled={ticked.size === 0}
          onClick={() => growTable(id, call('tables.addDocuments', { id, docs: [...ticked] }))}
        >
          {t('Add {}', ticked.size)}
        </Button>
      </div>
    </Dialog>
  )
}
