// anydoc accepts tracked changes in DOCX and ODT. In RTF and DOC it would run deleted text into what replaced it.

const RTF_TOKEN = /\\([a-z]+)(-?\d+)? ?|\\'[\da-f]{2}|\\[\s\S]|[{}]|[^\\{}]+/gi
const RTF_CHARACTER = /^(?:u|uc|tab|line|emdash|endash|bullet|[lr](?:dbl)?quote)$/

export function acceptInRtf(bytes: Buffer): Buffer {
  const deleted = [false]
  const text = bytes.toString('latin1')
  if (!text.includes('\\deleted')) return bytes
  const accepted = text.replace(RTF_TOKEN, (token, word?: string, value?: string) => {
    if (token === '{') deleted.push(deleted.at(-1) ?? false)
    else if (token === '}') deleted.pop()
    else if (word === 'deleted' || word === 'plain') deleted[deleted.length - 1] = word === 'deleted' && value !== '0'
    else if (deleted.at(-1) && token !== '\\*' && (!word || (word !== 'uc' && RTF_CHARACTER.test(word))))
      return word ? '' : '{}'
    return token
  })
  return Buffer.from(accepted, 'latin1')
}

/** Offsets and codes from Microsoft's specification of the Word binary format. */
const DOC = {
  flags: 0x0a,
  secondTable: 0x200,
  encrypted: 0x100,
  runIndex: 0xfa,
  pieceIndex: 0x1a2,
  narrow: 0x40000000,
  pageBytes: 512,
  isDeleted: 0x0800,
  optionalHyphen: 0x1f,
}
/** The size of a property's operand, by the top three bits of its code. 0: the operand starts with its length. */
const OPERAND_BYTES = [1, 1, 2, 4, 2, 2, 0, 3]

function marksDeletion(properties: Buffer): boolean {
  for (let at = 0; at + 2 < properties.length; ) {
    const [code, operand] = [properties.readUInt16LE(at), properties.readUInt8(at + 2)]
    if (code === DOC.isDeleted) return operand % 2 === 1
    at += 2 + (OPERAND_BYTES[code >> 13] || operand + 1)
  }
  return false
}

type ByteRange = [from: number, to: number]

/** The stretches of text that are stored at two bytes a character. */
function widePieces(main: Buffer, table: Buffer): ByteRange[] {
  let at = main.readUInt32LE(DOC.pieceIndex)
  while (table.readUInt8(at) === 1) at += 3 + table.readUInt16LE(at + 1)
  const count = (table.readUInt32LE(at + 1) - 4) / 12
  const position = (i: number) => table.readUInt32LE(at + 5 + 4 * i)
  return Array.from({ length: count }, (_, i): ByteRange => {
    const from = table.readUInt32LE(at + 5 + 4 * (count + 1) + 8 * i + 2)
    return [from, from & DOC.narrow ? from : from + 2 * (position(i + 1) - position(i))]
  })
}

function deletedRuns(main: Buffer, table: Buffer): ByteRange[] {
  const start = main.readUInt32LE(DOC.runIndex)
  const pageCount = (main.readUInt32LE(DOC.runIndex + 4) - 4) / 8
  return Array.from(
    { length: pageCount },
    (_, i) => table.readUInt32LE(start + 4 * (pageCount + 1 + i)) * DOC.pageBytes,
  ).flatMap((offset) => {
    const page = main.subarray(offset, offset + DOC.pageBytes)
    const runCount = page.readUInt8(DOC.pageBytes - 1)
    return Array.from({ length: runCount }, (_, run) => run).flatMap((run) => {
      const at = 2 * page.readUInt8(4 * (runCount + 1) + run)
      const isDeleted = at > 0 && marksDeletion(page.subarray(at + 1, at + 1 + page.readUInt8(at)))
      return isDeleted ? [[page.readUInt32LE(4 * run), page.readUInt32LE(4 * run + 4)] as ByteRange] : []
    })
  })
}

/** Overwrites deleted text with optional hyphens, which print as nothing and leave every offset as it was. */
export async function acceptInDoc(bytes: Buffer): Promise<Buffer> {
  const { CFB } = await import('@e965/xlsx')
  try {
    const file = CFB.read(Buffer.from(bytes), { type: 'buffer' })
    const original = Buffer.from(CFB.find(file, '/WordDocument').content)
    const main = Buffer.from(original)
    const flags = main.readUInt16LE(DOC.flags)
    const table = Buffer.from(CFB.find(file, flags & DOC.secondTable ? '/1Table' : '/0Table').content)
    const runs = flags & DOC.encrypted ? [] : deletedRuns(main, table)
    if (runs.length === 0) return bytes
    const wide = widePieces(main, table)
    for (const [from, to] of runs) {
      const step = wide.some(([start, end]) => from >= start && from < end) ? 2 : 1
      for (let at = from; at + step <= to; at += step)
        if (main.readUIntLE(at, step) >= 0x20) main.writeUIntLE(DOC.optionalHyphen, at, step)
    }
    // The stream lies scattered over the file in whole sectors, so each changed one is put back where it was found.
    const accepted = Buffer.from(bytes)
    for (let at = 0; at < main.length; at += DOC.pageBytes) {
      const [before, after] = [original, main].map((stream) => stream.subarray(at, at + DOC.pageBytes)) as [
        Buffer,
        Buffer,
      ]
      if (!before.equals(after)) after.copy(accepted, bytes.indexOf(before))
    }
    return accepted
  } catch {
    // Not a Word 97 file, or a damaged one: its reader will say which.
    return bytes
  }
}
