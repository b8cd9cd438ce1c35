import { readPreamble } from './preamble'
import { destinationOf, type Group, isControl, isGroup, parseRtf } from './tree'

const CHARACTERS: Record<string, string> = {
  par: '\n',
  line: '\n',
  tab: '\t',
  lquote: '‘',
  rquote: '’',
  ldblquote: '“',
  rdblquote: '”',
  endash: '–',
  emdash: '—',
  bullet: '•',
  '~': '\u00a0',
}
const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' }

/** Outlook may keep a message's HTML only inside RTF, among formatting of its own that `\htmlrtf` sets apart. */
export function htmlInside(bytes: Buffer): string | undefined {
  if (!bytes.subarray(0, 1000).includes('\\fromhtml')) return undefined
  const root = parseRtf(bytes)
  const { decode } = readPreamble(root)

  function read(
    { nodes }: Group,
    outer: { isTag: boolean; isAdded: boolean; font?: number; standIns: number },
  ): string {
    const now = { ...outer }
    return nodes
      .map((node, i) => {
        if (isGroup(node)) {
          const kind = destinationOf(node)
          const isSkipped =
            /^(?:fonttbl|colortbl|stylesheet|pntext)$/.test(kind ?? '') ||
            (isControl(node.nodes[0]) && node.nodes[0].word === '*')
          if (kind === 'htmltag') return read(node, { ...now, isTag: true, isAdded: false })
          return isSkipped ? '' : read(node, now)
        }
        if (isControl(node)) {
          const { word, value } = node
          if (word === 'htmlrtf') now.isAdded = value !== 0
          if (word === 'f') now.font = value
          if (word === 'uc') now.standIns = value ?? 1
          if (now.isAdded) return ''
          if (word === 'u') return String.fromCharCode((value ?? 0) & 0xffff)
          return Object.hasOwn(CHARACTERS, word) ? CHARACTERS[word] : ''
        }
        const before = nodes[i - 1]
        const text = now.isAdded
          ? ''
          : decode(node.slice(isControl(before) && before.word === 'u' ? now.standIns : 0), now.font)
        return now.isTag ? text : text.replace(/[&<>]/g, (sign) => ESCAPES[sign] ?? sign)
      })
      .join('')
  }
  return read(root, { isTag: false, isAdded: false, standIns: 1 })
}
