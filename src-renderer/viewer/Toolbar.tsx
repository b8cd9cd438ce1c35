import {
  Columns2,
  GalleryVertical,
  Info,
  ListTree,
  Maximize,
  MoveHorizontal,
  Search,
  ZoomIn,
  ZoomOut,
} from 'lucide-react'
import type { ReactNode } from 'react'
import { type DocumentView, isShownAsPdf } from '../../src-main/contract/document'
import { show } from '../layout'
import { t } from '../preferences'
import { IconButton } from '../ui/IconButton'
import { useViewer } from './store'

/** `children` is the page field, where there are pages. */
export function Toolbar({ view, scale, children }: { view: DocumentView; scale: number; children?: ReactNode }) {
  const { navigator, finding, showsText, zoom } = useViewer()
  const isPaged = isShownAsPdf(view.format)
  const toggle = (name: typeof navigator) => ({
    'aria-pressed': navigator === name,
    onClick: () => useViewer.setState({ navigator: navigator === name ? null : name }),
  })
  return (
    <div className="bar toolbar">
      <IconButton icon={ListTree} label={t('Outline')} {...toggle('outline')} />
      {isPaged && <IconButton icon={GalleryVertical} label={t('Page thumbnails')} {...toggle('pages')} />}
      <span className="fill row unwrapped">{children}</span>
      <IconButton icon={ZoomOut} label={t('Zoom out')} onClick={() => zoom?.(-1)} />
      <output className="muted zoom roomy" aria-label={t('Zoom')}>
        {Math.round(scale * 100)}%
      </output>
      <IconButton icon={ZoomIn} label={t('Zoom in')} onClick={() => zoom?.(1)} />
      {isPaged && <IconButton icon={MoveHorizontal} label={t('Fit to width')} onClick={() => zoom?.('page-width')} />}
      {isPaged && (
        <IconButton icon={Maximize} className="roomy" label={t('Fit the page')} onClick={() => zoom?.('page-fit')} />
      )}
      <IconButton
        icon={Search}
        label={t('Find')}
        aria-pressed={finding}
        onClick={() => useViewer.setState({ finding: !finding })}
      />
      {isPaged && (
        <IconButton
          icon={Columns2}
          label={t('Show the extracted text')}
          aria-pressed={showsText}
          onClick={() => useViewer.setState({ showsText: !showsText })}
        />
      )}
      {view.current && (
        <IconButton icon={Info} label={t('Details and index')} onClick={() => show({ details: view.docId })} />
      )}
    </div>
  )
}
