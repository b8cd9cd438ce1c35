import { PDFDocument, rgb, StandardFonts } from 'pdf-lib'

export const PAGE = { width: 595, height: 842, margin: 72 }
const STYLES = {
  title: { size: 22, font: StandardFonts.TimesRomanBold, before: 0 },
  heading: { size: 13.5, font: StandardFonts.TimesRomanBold, before: 18 },
  body: { size: 11.5, font: StandardFonts.TimesRoman, before: 8 },
}

/**
 * A PDF of paragraphs. "# " and "## " start a title and a heading, an array is a table row, and "\f" is a page break.
 * Also returns where each word was put, in points from the top left, so that tests know the right boxes.
 */
export async function typeset(paragraphs, { header = '', firstPage = 1 } = {}) {
  const pdf = await PDFDocument.create({ updateMetadata: false })
  const fonts = Object.fromEntries(Object.values(STYLES).map(({ font }) => [font, pdf.embedStandardFont(font)]))
  const words = []
  let page
  let y = 0

  function newPage() {
    page = pdf.addPage([PAGE.width, PAGE.height])
    y = PAGE.margin
    if (!header) return
    const small = { size: 9, font: fonts[STYLES.body.font], color: rgb(0.4, 0.4, 0.4) }
    page.drawText(header, { ...small, x: PAGE.margin, y: PAGE.height - 40 })
    page.drawText(String(firstPage + pdf.getPageCount() - 1), { ...small, x: PAGE.width - PAGE.margin, y: 36 })
  }

  // Kerning is measured by pdf-lib but not drawn, so widths are summed letter by letter.
  const widthOf = (text, { font, size }) =>
    [...text].reduce((sum, letter) => sum + fonts[font].widthOfTextAtSize(letter, size), 0)

  function drawRow(pieces, style) {
    if (y + style.size > PAGE.height - PAGE.margin) newPage()
    y += style.size * 1.35
    for (const { text, x } of pieces) {
      page.drawText(text, { x, y: PAGE.height - y, size: style.size, font: fonts[style.font] })
      for (const { 0: word, index } of text.matchAll(/\S+/g)) {
        const middle = x + widthOf(text.slice(0, index), style) + widthOf(word, style) / 2
        words.push({ text: word, page: pdf.getPageCount(), x: middle, y: y - style.size / 3 })
      }
    }
  }

  function drawParagraph(paragraph) {
    const style = { '#': STYLES.title, '##': STYLES.heading }[/^#+(?= )/.exec(paragraph)?.[0]] ?? STYLES.body
    const rows = ['']
    for (const word of paragraph.replace(/^#+ /, '').split(' ')) {
      const longer = `${rows.at(-1)} ${word}`.trim()
      if (widthOf(longer, style) > PAGE.width - 2 * PAGE.margin) rows.push(word)
      else rows[rows.length - 1] = longer
    }
    y += style.before
    // A heading stays with its text.
    if (style === STYLES.heading && y > PAGE.height - PAGE.margin - 50) newPage()
    for (const text of rows) drawRow([{ text, x: PAGE.margin }], style)
  }

  newPage()
  for (const paragraph of paragraphs) {
    if (paragraph === '\f') newPage()
    else if (Array.isArray(paragraph))
      drawRow(
        paragraph.map((text, i) => ({ text, x: PAGE.margin + (i && 130 + 85 * i) })),
        STYLES.body,
      )
    else drawParagraph(paragraph)
  }
  return { bytes: Buffer.from(await pdf.save()), words }
}

/** The words whose middles lie inside the boxes. */
export const wordsUnder = (words, boxes) =>
  words
    .filter(({ page, x, y }) =>
      boxes.some(
        (box) => box.page === page && x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height,
      ),
    )
    .map(({ text }) => text)
    .join(' ')

/** Distinct one-row paragraphs, for pushing other text down a page. */
export const FILLER = Array.from(
  { length: 40 },
  (_, i) => `Bench ${101 + i} stands by the ${['pond', 'oak', 'hedge'][i % 3]} path.`,
)
