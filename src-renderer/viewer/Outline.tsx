import type { DocumentView } from '../../src-main/contract/document'
import { t } from '../preferences'
import { VirtualList } from '../ui/VirtualList'
import { jumpTo, type Target } from './store'

const INDENT_PIXELS = 10
const MAX_INDENTS = 3

export type Entry = { title: string; level: number; target(): Target | Promise<Target> }

export const headingsOf = ({ outline }: DocumentView): Entry[] =>
  outline.map(({ level, line: { n, text, boxes } }) => ({
    title: text,
    level,
    target: () => ({ lines: [n, n], boxes }),
  }))

export function Outline({ entries }: { entries: readonly Entry[] }) {
  return (
    <div className="pane navigator">
      {entries.length === 0 ? (
        <p className="empty muted">{t('This document has no headings.')}</p>
      ) : (
        <VirtualList label={t('Outline')} items={[...entries.entries()]} rowHeight={30} keyOf={([i]) => i}>
          {([, { title, level, target }]) => (
            <button
              type="button"
              className="outline-entry"
              dir="auto"
              style={{ paddingInlineStart: 8 + INDENT_PIXELS * Math.min(level - 1, MAX_INDENTS) }}
              onClick={async () => jumpTo(await target())}
            >
              {title}
            </button>
          )}
        </VirtualList>
      )}
    </div>
  )
}
