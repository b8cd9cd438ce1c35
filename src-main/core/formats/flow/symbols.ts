import { codePoint } from 'dingbat-to-unicode'

const SYMBOL_FONT = /^(?:\w{6}\+)?(symbol|webdings|wingdings)(?:mt|-regular)?[ -]?([23])?$/i
/** Wingdings has several boxes, some of which Unicode gives rare code points that few fonts can show. */
const BOXES: [RegExp, string][] = [
  [/[◻□❑❒⬜🞎🞏🞐🗌]/u, '☐'],
  [/[🗹]/u, '☑'],
  [/[🗷🗵⌧]/u, '☒'],
]

export const tickBox = (isTicked: boolean) => (isTicked ? '☑' : '☐')

export const isSymbolFont = (font: string | undefined) => font !== undefined && SYMBOL_FONT.test(font)

/** The characters that a symbol font shows for these codes: in Symbol, "m" is μ. Other fonts' text is left as it is. */
export function shownIn(font: string | undefined, text: string): string {
  const [, family, number] = SYMBOL_FONT.exec(font ?? '') ?? []
  if (!family) return text
  const typeface = number ? `${family} ${number}` : family
  return text.replace(/[!-\u00ff\uf020-\uf0ff]/g, (character) => {
    const shown = codePoint(typeface, character.charCodeAt(0) & 0xff)?.string ?? character
    return BOXES.find(([boxes]) => boxes.test(shown))?.[1] ?? shown
  })
}
