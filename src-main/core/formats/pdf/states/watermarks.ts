import type { TextItem } from '@llamaindex/liteparse'

const LARGE_POINTS = 24
const LEAST_REPEATS = 3

function isSlanted({ rotation = 0 }: TextItem): boolean {
  const slant = Math.abs(rotation) % 90
  return slant > 10 && slant < 80
}

/** See-through, or a light grey or tint. */
const isFaint = ({ fillColor = 'ff000000' }: TextItem) =>
  /^[0-9a-b]|^..(?:[9a-e].|f[^f]){3}$/.test(fillColor) && !fillColor.startsWith('00')

/**
 * Text that is stamped over a page: slanted and large, faint or repeated, or else faint and across other text. The
 * slanted labels of a chart are none of these.
 */
export function watermarksAmong(items: readonly TextItem[]): Set<TextItem> {
  const unusual = items.filter((item) => isSlanted(item) || isFaint(item))
  const repeats = Map.groupBy(unusual, ({ text }) => text.trim())
  const liesAcrossText = (mark: TextItem) =>
    items.some(
      (item) =>
        !isFaint(item) &&
        item.text.length > 20 &&
        Math.min(mark.x + mark.width, item.x + item.width) - Math.max(mark.x, item.x) > mark.width / 2 &&
        item.y + item.height / 2 > mark.y &&
        item.y + item.height / 2 < mark.y + mark.height,
    )
  const texts = [...repeats].filter(([text, marks]) => {
    const [mark] = marks
    if (!mark) return false
    const isLarge = (mark.fontHeight ?? 0) >= LARGE_POINTS
    const isTiled = marks.length >= LEAST_REPEATS && /\p{L}{3}|\p{Lo}{2}/u.test(text)
    if (isSlanted(mark) && (isLarge || (isTiled && isFaint(mark)))) return true
    return (isLarge || isTiled || (isSlanted(mark) && isFaint(mark))) && marks.some(liesAcrossText)
  })
  return new Set(texts.flatMap(([, marks]) => marks))
}
