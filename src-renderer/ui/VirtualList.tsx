import { useVirtualizer } from '@tanstack/react-virtual'
import { type ReactNode, useEffect, useRef } from 'react'

type Props<T> = {
  label: string
  items: readonly T[]
  rowHeight: number
  keyOf(item: T): string | number
  children(item: T, index: number): ReactNode
  reveal?: number
}

/** A list that draws only the rows in view. `rowHeight` is an estimate, and `reveal` the index of a row to keep in view. */
export function VirtualList<T>({ label, items, rowHeight, keyOf, children, reveal }: Props<T>) {
  const scroller = useRef<HTMLDivElement>(null)
  const list = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 6,
    useFlushSync: false,
  })
  useEffect(() => {
    if (reveal !== undefined) list.scrollToIndex(reveal)
  }, [list, reveal])
  return (
    <div className="scroll virtual" ref={scroller}>
      <ul aria-label={label} style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => (
          <li
            key={keyOf(items[index] as T)}
            ref={list.measureElement}
            data-index={index}
            aria-setsize={items.length}
            aria-posinset={index + 1}
            style={{ top: start }}
          >
            {children(items[index] as T, index)}
          </li>
        ))}
      </ul>
    </div>
  )
}
