import { ArrowLeft, ArrowRight, X } from 'lucide-react'
import { t, usePreferences } from '../preferences'
import { labelsOf } from '../state/labels'
import { useLibrary } from '../state/library'
import { FORMATS } from '../ui/formats'
import { IconButton } from '../ui/IconButton'
import { closeTab, openDocument, retrace, useViewer } from './store'

const reveal = (element: HTMLElement | null) => element?.scrollIntoView({ inline: 'nearest', block: 'nearest' })

export function DocumentTabs() {
  const tabs = usePreferences((preferences) => preferences.tabs)
  const documents = useLibrary((library) => library.documents)
  const { view, back, forward } = useViewer()
  return (
    <header className="bar document-tabs">
      <IconButton icon={ArrowLeft} label={t('Back')} disabled={back.length === 0} onClick={() => retrace('back')} />
      <IconButton
        icon={ArrowRight}
        label={t('Forward')}
        disabled={forward.length === 0}
        onClick={() => retrace('forward')}
      />
      <ul aria-label={t('Open documents')}>
        {tabs.map((docId) => {
          const isOpen = view?.docId === docId
          const { doc: name = t('Earlier version'), format = 'text' } =
            (isOpen ? view : documents?.find((listed) => listed.docId === docId)) ?? {}
          const doc = labelsOf(documents).get(docId) ?? name
          const { icon: Icon } = FORMATS[format]
          return (
            <li key={docId} ref={isOpen ? reveal : undefined} className={isOpen ? 'open' : undefined}>
              <button
                type="button"
                title={doc}
                aria-current={isOpen}
                onClick={() => openDocument(docId)}
                onAuxClick={({ button }) => button === 1 && closeTab(docId)}
              >
                <Icon /> <span className="truncate">{doc}</span>
              </button>
              <IconButton icon={X} label={t('Close {}', doc)} onClick={() => closeTab(docId)} />
            </li>
          )
        })}
      </ul>
    </header>
  )
}
