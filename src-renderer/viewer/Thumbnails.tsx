import { useEffect, useRef } from 'react'
import type { PageRecord } from '../../src-main/contract/document'
import { t } from '../preferences'
import { VirtualList } from '../ui/VirtualList'
import type { PdfSession } from './pdf-session'
import { jumpTo } from './store'

function Thumbnail({ session, page }: { session: PdfSession; page: number }) {
  const canvas = useRef<HTMLCanvasElement>(null)
  useEffect(() => {
    const stopper = new AbortController()
    // A page that cannot be drawn stays blank here; the viewer itself says why.
    if (canvas.current) session.drawThumbnail(page, canvas.current, stopper.signal).catch(() => {})
    return () => stopper.abort()
  }, [session, page])
  return <canvas ref={canvas} width={110} height={150} />
}

export function Thumbnails({
  session,
  pages,
  current,
}: {
  session: PdfSession
  pages: readonly PageRecord[]
  current: number
}) {
  return (
    <div className="pane navigator thumbnails">
      <VirtualList
        label={t('Page thumbnails')}
        items={pages}
        rowHeight={185}
        keyOf={({ page }) => page}
        reveal={current - 1}
      >
        {({ page, label }) => (
          <button
            type="button"
            aria-label={t('Page {}', label ?? page)}
            aria-current={page === current}
            onClick={() => jumpTo({ place: { at: page, offset: 0 } })}
          >
            <Thumbnail session={session} page={page} />
            {label ?? page}
          </button>
        )}
      </VirtualList>
    </div>
  )
}
