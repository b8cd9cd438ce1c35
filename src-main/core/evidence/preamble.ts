import type { Db } from '../store/connection'
import { type EvidenceLine, loadLines } from './lines'

const MOST_LINES = { sought: 25, quoted: 8 }
const CALLS_ITSELF_A_CONTRACT = /\b(?:agreement|contract|lease|deed)\b|合同|协议/i
const OPENS =
  /\bbetween\b|\bby and among\b|\b(?:made|entered into)\b.{0,80}\bby\b|^(?:the )?parties:|^\S{0,6}甲方\S{0,8}[:：]/i
/** A recital speaks of other contracts, between other parties. */
const RECITES = /^\W*whereas\b/i
/** The second party has been reached, and something is said of it. */
const NAMES_THE_OTHER = /(?:\bbetween\b|\bamong\b|\bby\b|parties:).*(?:\band\b|\(2\)).*\p{L}{3}|乙方/isu
const GOES_ON = /^(?:and\b|\(\d\)|丙方)/i

/** The lines at the head of a contract that name its parties. None if it opens otherwise. */
export function preambleOf(db: Db, docId: string): EvidenceLine[] {
  const head = loadLines(db, docId, 1, MOST_LINES.sought + MOST_LINES.quoted)
  const first = head.findIndex(({ text }) => OPENS.test(text) && !RECITES.test(text))
  const isContract = head.slice(0, first + 1).some(({ text }) => CALLS_ITSELF_A_CONTRACT.test(text))
  if (!isContract || first > MOST_LINES.sought) return []
  const lines: EvidenceLine[] = []
  for (const line of head.slice(first, first + MOST_LINES.quoted)) {
    if (NAMES_THE_OTHER.test(lines.map(({ text }) => text).join(' ')) && !GOES_ON.test(line.text)) break
    lines.push(line)
  }
  return lines
}
