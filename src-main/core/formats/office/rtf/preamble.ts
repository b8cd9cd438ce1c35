import iconv from 'iconv-lite'
import { bytesIn, controlIn, destinationOf, type Group, groupsIn, isControl, isGroup } from './tree'

/** The code page of each of Windows's character sets. */
const CODE_PAGES: Record<number, number> = {
  0: 1252,
  77: 10000,
  128: 932,
  129: 949,
  134: 936,
  136: 950,
  161: 1253,
  162: 1254,
  163: 1258,
  177: 1255,
  178: 1256,
  186: 1257,
  204: 1251,
  222: 874,
  238: 1250,
}
const SYMBOL_SET = 2
const NOTE_STYLES: Record<string, string> = {
  ar: 'decimal',
  alc: 'lowerLetter',
  auc: 'upperLetter',
  rlc: 'lowerRoman',
  ruc: 'upperRoman',
  chi: 'chicago',
  cnum: 'decimalEnclosedCircle',
}

/** What an RTF file declares before its text: fonts, styles and the numbering of notes. */
export function readPreamble(root: Group) {
  const filePage = controlIn(root, 'ansicpg')?.value ?? (controlIn(root, 'mac') ? 10000 : 1252)
  const fonts = new Map<number | undefined, { name: string; set?: number }>()
  const table = root.nodes.filter(isGroup).find((group) => destinationOf(group) === 'fonttbl')
  let font: { name: string; set?: number } = { name: '' }
  // Each font may or may not have a group of its own.
  for (const node of table?.nodes.flatMap((entry) => (isGroup(entry) ? entry.nodes : entry)) ?? []) {
    if (typeof node === 'string') font.name += node.replace(';', '').trim()
    else if (isControl(node) && node.word === 'fcharset') font.set = node.value
    else if (isControl(node) && node.word === 'f') {
      font = { name: '' }
      fonts.set(node.value, font)
    }
  }
  const styles = groupsIn(root, 'stylesheet')[0]?.nodes.filter(isGroup) ?? []
  const styleNames = new Map(
    styles.flatMap((style) =>
      controlIn(style, 's') ? [[controlIn(style, 's')?.value, bytesIn(style).replace(';', '').trim()]] : [],
    ),
  )

  const numbering = (prefix: string) => ({
    start: controlIn(root, `${prefix}start`)?.value,
    style: Object.entries(NOTE_STYLES).find(([word]) => controlIn(root, `${prefix}n${word}`))?.[1],
    restartsEachSection: controlIn(root, `${prefix}restart`) !== undefined,
  })
  return {
    usualFont: controlIn(root, 'deff')?.value,
    styleNames,
    notes: { footnote: numbering('ftn'), endnote: numbering('aftn') },
    fontName: (id: number | undefined) => fonts.get(id)?.name,
    decode(bytes: string, fontId: number | undefined): string {
      const set = fonts.get(fontId)?.set
      if (set === SYMBOL_SET || /^[ -~]*$/.test(bytes)) return bytes
      const encoding = `cp${CODE_PAGES[set ?? -1] ?? filePage}`
        .replace('cp65001', 'utf-8')
        .replace('cp10000', 'macintosh')
      return iconv.decode(Buffer.from(bytes, 'latin1'), iconv.encodingExists(encoding) ? encoding : 'cp1252')
    },
  }
}

export type Preamble = ReturnType<typeof readPreamble>
