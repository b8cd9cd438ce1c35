import type { FormField, ParsedPage, Rect, TextItem } from '@llamaindex/liteparse'
import { squeeze } from '../../text/language/fold'
import { bottom, right } from './words'

const TEXT_POINTS = 11

function shownValue({ type, value = '', checked, selectedOptions }: FormField): string {
  if (/check|radio/i.test(type)) return checked ? '☑' : '☐'
  return /button|sign/i.test(type) ? '' : (selectedOptions.join(', ') || value).replace(/\s+/g, ' ').trim()
}

/** Text that is not part of the page's own, placed in the box where it is shown. */
export function itemsInBox(written: string, box: Rect, { textItems }: ParsedPage): TextItem[] {
  const text = written.replace(/\s+/g, ' ').trim()
  const height = box.height < 3 * TEXT_POINTS ? Math.min(box.height, TEXT_POINTS) : box.height
  const width = Math.min(box.width, 0.6 * TEXT_POINTS * (text.length + 1))
  const fontSize = textItems[0]?.fontHeight ?? TEXT_POINTS
  return [{ text, x: box.x, y: box.y + (box.height - height) / 2, width, height, fontSize }]
}

/** What was filled into the page's form, unless the page's text already holds it. */
export function filledValues(page: ParsedPage): TextItem[] {
  const { formFields = [], textItems } = page
  const values = formFields.flatMap((field) => {
    const text = shownValue(field)
    const box = field.rect
    if (!text || !box) return []
    const under = textItems.filter(
      (item) => item.x < right(box) && box.x < right(item) && item.y < bottom(box) && box.y < bottom(item),
    )
    if (squeeze(text) && squeeze(under.map((item) => item.text).join('')).includes(squeeze(text))) return []
    return itemsInBox(text, box, page)
  })
  return values.some(({ text }) => text !== '☐') ? values : []
}
