import type { ReactNode } from 'react'
import { counted } from '../../src-main/contract/wording'
import { call } from '../core'
import { report } from '../ui/Alerts'
import './library.css'
import { ChevronDown } from 'lucide-react'
import { useEffect, useMemo, useRef } from 'react'
import type { Listed } from '../../src-main/contract/library'
import { show } from '../layout'
import { say, t } from '../preferences'
import { collectionsIn, useLibrary } from '../state/library'
import { setScope, useChosen } from '../state/scope'
import { arranged, useViewOptions } from '../state/view-options'
import { Button } from '../ui/Button'
import { Callout } from '../ui/Callout'
import { Menu } from '../ui/Menu'
import { VirtualList } from '../ui/VirtualList'
import { actionsFor } from './actions'
import { DocumentRow } from './DocumentRow'
import { IncomingRow } from './IncomingRow'
import { LibraryTools } from './LibraryTools'

const SHOWN = { waiting: 3, others: 100 }
const ROW_PIXELS = 50

/** Files on their way in, and whatever needs the user's attention. */
function Activity({ children }: { children: ReactNode }) {
  const { incoming, indexingError, folders } = useLibrary()
  const { waiting = [], others = [] } = Object.groupBy(incoming, ([, { state }]) =>
    state === 'waiting' ? 'waiting' : 'others',
  )
  const more = Math.max(0, waiting.length - SHOWN.waiting) + Math.max(0, others.length - SHOWN.others)
  const troubled = folders.some(({ available, paused, failures }) => !available || paused || failures.length > 0)
  return (
    <div className="activity">
      {children}
      <ul aria-label={t('Imports')}>
        {[...others.slice(-SHOWN.others), ...waiting.slice(0, SHOWN.waiting)].map(([path, entry]) => (
          <IncomingRow key={path} path={path} entry={entry} />
        ))}
      </ul>
      {more > 0 && <p className="library-label">{t('and {} more', more)}</p>}
      {indexingError && (
        <Callout kind="warning">
          {t('Keyword search works, but indexing stopped.')} {say(indexingError)}
          <div className="row">
            <Button onClick={() => call('library.index', {}).catch(report)}>{t('Retry')}</Button>
          </div>
        </Callout>
      )}
      {troubled && (
        <Callout kind="warning">
          <button type="button" className="link" onClick={() => show({ settings: 'reading' })}>
            {t('A watched folder could not be read in full.')}
          </button>
        </Callout>
      )}
    </div>
  )
}

function Documents({ shown }: { shown: readonly Listed[] }) {
  const chosen = useChosen()
  const ticked = useMemo(() => new Set(chosen.map(({ docId }) => docId)), [chosen])
  const lastTicked = useRef(0)
  const set = (documents: readonly Listed[], isOn: boolean) => {
    const ids = new Set(documents.map(({ docId }) => docId))
    setScope([...(isOn ? ticked.union(ids) : ticked.difference(ids))])
  }
  const isAll = shown.length > 0 && shown.every(({ docId }) => ticked.has(docId))
  return (
    <>
      <div className="library-head">
        <input type="checkbox" aria-label={t('Select all')} checked={isAll} onChange={() => set(shown, !isAll)} />
        <h2 className="library-label fill">{say(counted(shown.length, 'document'))}</h2>
        {chosen.length > 0 && (
          <Menu groups={() => actionsFor(chosen)}>
            <button type="button" className="chip">
              {t('{} selected', chosen.length)} <ChevronDown />
            </button>
          </Menu>
        )}
      </div>
      <VirtualList label={t('Documents')} items={shown} rowHeight={ROW_PIXELS} keyOf={({ docId }) => docId}>
        {(document, i) => (
          <DocumentRow
            document={document}
            isSelected={ticked.has(document.docId)}
            onTick={(asRange) => {
              const from = asRange ? lastTicked.current : i
              set(shown.slice(Math.min(from, i), Math.max(from, i) + 1), !ticked.has(document.docId))
              lastTicked.current = i
            }}
          />
        )}
      </VirtualList>
    </>
  )
}

export function LibraryPane({ children }: { children: ReactNode }) {
  const documents = useLibrary((library) => library.documents)
  const options = useViewOptions()
  // A collection is gone with its last document.
  useEffect(() => {
    if (options.collection !== null && !collectionsIn(documents).includes(options.collection))
      useViewOptions.setState({ collection: null })
  }, [documents, options.collection])
  const shown = useMemo(() => arranged(documents ?? [], options), [documents, options])
  return (
    <div className="pane">
      <LibraryTools />
      <Activity>{children}</Activity>
      {documents?.length === 0 ? (
        <p className="empty muted">{t('No documents yet')}</p>
      ) : (
        documents && <Documents shown={shown} />
      )}
    </div>
  )
}
