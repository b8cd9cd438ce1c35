import { Ellipsis, TriangleAlert } from 'lucide-react'
import type { Listed } from '../../src-main/contract/library'
import { counted, formatBytes } from '../../src-main/contract/wording'
import { say, t } from '../preferences'
import { useLabel } from '../state/labels'
import { bylineOf } from '../state/view-options'
import { FORMATS } from '../ui/formats'
import { IconButton } from '../ui/IconButton'
import { Menu } from '../ui/Menu'
import { openDocument, useViewer } from '../viewer/store'
import { actionsFor } from './actions'

type Props = { document: Listed; isSelected: boolean; onTick(asRange: boolean): void }

export function DocumentRow({ document, isSelected, onTick }: Props) {
  const { docId, path, format, pageCount, bytes, state, indexed, warnings, paper } = document
  const doc = useLabel(document)
  const isOpen = useViewer(({ view }) => view?.docId === docId)
  const size = pageCount === null ? formatBytes(bytes) : say(counted(pageCount, 'page'))
  return (
    <div className="library-row" aria-current={isOpen}>
      <input
        type="checkbox"
        aria-label={t('Ask about {}', doc)}
        title={t('Ask about {}', doc)}
        checked={isSelected}
        onChange={({ nativeEvent }) => onTick((nativeEvent as MouseEvent).shiftKey)}
      />
      <button
        type="button"
        className="library-entry"
        title={[paper?.title, path ?? doc, ...warnings.map(say)].filter(Boolean).join('\n')}
        onClick={() => openDocument(docId)}
      >
        <span className="truncate library-name" dir="auto">
          {paper?.title ?? doc}
        </span>
        <span className="truncate muted">
          {warnings.length > 0 && (
            <TriangleAlert role="img" aria-hidden={false} aria-label={warnings.map(say).join(' ')} />
          )}
          {state === 'indexing'
            ? t('Searchable · indexing {}%', Math.floor(indexed * 100))
            : (paper?.title ? [...bylineOf(paper), doc] : [t(FORMATS[format].name), size]).join(' · ')}
        </span>
      </button>
      <Menu groups={() => actionsFor([document])}>
        <IconButton icon={Ellipsis} label={t('Actions for {}', doc)} className="on-hover" />
      </Menu>
      {state === 'indexing' && <progress aria-label={t('Indexing')} value={indexed} />}
    </div>
  )
}
