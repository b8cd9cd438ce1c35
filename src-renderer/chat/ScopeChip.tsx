import { Files, FileText, X } from 'lucide-react'
import { count } from '../../src-main/contract/wording'
import { select, selectedDocuments, useLibrary } from '../library/store'

/** Which documents the next question goes to. */
export function ScopeChip() {
  const chosen = selectedDocuments(useLibrary())
  const label = chosen.length > 1 ? count(chosen.length, 'document') : (chosen[0]?.doc ?? 'All documents')
  return (
    <span className="chip scope" title="Tick documents in the library to narrow this">
      {chosen.length === 1 ? <FileText /> : <Files />}
      <span className="truncate">{label}</span>
      {chosen.length > 0 && (
        <button type="button" aria-label="Use all documents" onClick={() => select([])}>
          <X />
        </button>
      )}
    </span>
  )
}
