import type { ParsedPage, TextItem } from '@llamaindex/liteparse'
import { type Frame, type FramedPage, layOutItems, turned } from './frame'
import { lengthOf } from './text-layer'

/** Less than this is a label on an axis or a stamp in the margin. */
const LEAST = { items: 6, characters: 40, share: 0.3 }

const angleOf = ({ rotation = 0 }: TextItem) => (((Math.round(rotation / 90) * 90) % 360) + 360) % 360

const placedIn =
  (frame: Frame) =>
  (item: TextItem): TextItem => ({
    ...item,
    ...frame.fromPage(item),
    rotation: 0,
    words: item.words?.map((word) => ({ ...word, ...frame.fromPage(word) })),
  })

/** A page that has a table or a text set sideways: that part turned upright, and the items that are left. */
export function sidewaysPart(
  page: ParsedPage,
  items: readonly TextItem[],
): { part: FramedPage; rest: TextItem[] } | null {
  for (const angle of [90, 270]) {
    const lying = items.filter((item) => angleOf(item) === angle)
    if (lying.length < LEAST.items || lengthOf(lying) < LEAST.characters) continue
    const frame = turned(page, 360 - angle)
    const upright = lying.map(placedIn(frame))
    const rows = Map.groupBy(upright, ({ y, height }) => Math.round((y + height) / 3))
    const isTable = [...rows.values()].filter((row) => row.length > 2).length > 2
    if (isTable || lengthOf(lying) >= LEAST.share * lengthOf(items))
      return { part: layOutItems(page, frame, upright), rest: items.filter((item) => angleOf(item) !== angle) }
  }
  return null
}
