import { Ellipsis, TriangleAlert } from 'lucide-react'
import type { Listed } from '../../src-main/contract/library'
import { counted, formatBytes } from '../../src-main/contract/wording'
import { say, t } from '../preferences'
import { FORMATS } from '../ui/formats'
import { IconButton } from '../ui/IconButton'
import { Menu } from '../ui/Menu'
import { openDocument, useViewer } from '../viewer/store'
import { actionsFor } from './actions'

type Props = { document: Listed; isSelected: boolean; onTick(asRange: boolean): void }

export function DocumentRow({ document, isSelected, onTick }: Props) {
  const { docId, doc, path, format, pageCount, bytes, state, indexed, warnings } = document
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
        title={[path ?? doc, ...warnings.map(say)].join('\n')}
        onClick={() => openDocument(docId)}
      >
        <span className="truncate library-name">{doc}</span>
        <span className="truncate muted">
          {warnings.length > 0 && (
            <TriangleAlert role="img" aria-hidden={false} aria-label={warnings.map(say).join(' ')} />
          )}
          {state === 'indexing'
            ? t('Searchable · indexing {}%', Math.floor(indexed * 100))
            : `${t(FORMATS[format].name)} · ${size}`}
        </span>
      </button>
      <Menu groups={() => actionsFor([document])}>
        <IconButton icon={Ellipsis} label={t('Actions for {}', doc)} className="on-hover" />
      </Menu>
      {state === 'indexing' && <progress aria-label={t('Indexing')} value={indexed} />}
    </div>
  )
}
