import { ENGLISH_NOTICES } from '../../contract/english/notices'
import { isNotice, type Notice, type NoticeCode, type NoticeValue, verbatim } from '../../contract/notice'
import { literally } from '../../contract/patterns'
import { formatNotice, formatOf } from '../../contract/words'

// Library format 1 saved notices as English sentences. One is taken for a code only if that gives it back to the letter.

type Elements = ReturnType<ReturnType<typeof formatOf>['getAst']>

const MOST_RECOGNISED_CHARS = 1500
const MOST_SENTENCES = 12
const MOST_REMEMBERED = 1000
const NOTICE_FIELDS = new Set(['notices', 'leftOut', 'note', 'message'])

/** A pattern with a group for each value, whose names go into `names`. */
function patternOf(elements: Elements, names: string[]): string {
  const pieces = elements.map((element) => {
    if (!('value' in element)) return '[\\d,]+'
    if (element.type === 0) return literally(element.value)
    names.push(element.value)
    const branches = 'options' in element ? Object.values(element.options) : null
    return `(${branches?.map(({ value }) => patternOf(value, [])).join('|') ?? '.+?'})`
  })
  return pieces.join('')
}

/** The longest first, as it is the most particular. */
const allPatterns = () =>
  (Object.keys(ENGLISH_NOTICES) as NoticeCode[])
    .filter(
      (code) =>
        /^about$|^stopped$|\./.test(code) &&
        !/^(?:count|place|step|request|consent|reply|scale|sheet|compare|cell|review|note|reference)\./.test(code),
    )
    .sort((a, b) => ENGLISH_NOTICES[b].length - ENGLISH_NOTICES[a].length)
    .map((code) => {
      const names: string[] = []
      return { code, names, pattern: new RegExp(`^${patternOf(formatOf('en', code).getAst(), names)}$`, 's') }
    })
let patterns: ReturnType<typeof allPatterns> | undefined

function valueFrom(name: string, text: string): NoticeValue {
  if (name === 'reason') return sentencesIn(text) ?? text
  // A plural with no figure is "Page" or "Pages".
  return name === 'count' ? Number(text.replace(/\D/g, '') || (text.endsWith('s') ? 2 : 1)) : text
}

function recognised(text: string): Notice | null {
  patterns ??= allPatterns()
  // A file's name comes before all else, and no other notice may swallow it.
  const found = patterns.flatMap(({ code, names, pattern }) => {
    const groups = pattern.exec(text)?.slice(1)
    if (!groups) return []
    const values = Object.fromEntries(names.map((name, i) => [name, valueFrom(name, groups[i] ?? '')]))
    const isSound = code !== 'about' || typeof values.reason !== 'string'
    return isSound && formatNotice('en', { code, values }) === text ? { code, values } : []
  })
  return found.find(({ code }) => code === 'about') ?? found[0] ?? null
}

function sentencesIn(text: string): Notice[] | null {
  for (const { index } of text.matchAll(/(?<=\.) |$/g)) {
    const first = recognised(text.slice(0, index))
    if (first)
      return [
        first,
        ...(index < text.length ? (sentencesIn(text.slice(index + 1)) ?? [verbatim(text.slice(index + 1))]) : []),
      ]
  }
  return null
}

const remembered = new Map<string, Notice>()

function fromSentence(text: string): Notice {
  if (text.length > MOST_RECOGNISED_CHARS || text.split(/[.:] /).length > MOST_SENTENCES) return verbatim(text)
  if (remembered.size > MOST_REMEMBERED) remembered.clear()
  const found = remembered.get(text) ?? recognised(text) ?? verbatim(text)
  remembered.set(text, found)
  return found
}

function canBeSaid(saved: unknown): saved is Notice {
  try {
    return isNotice(saved) && Boolean(formatNotice('en', saved) + formatNotice('zh', saved))
  } catch {
    return false
  }
}

/** Whatever a library holds in a notice's place, a later version's or a stranger's too, can be shown. */
export const savedNotice = (saved: unknown): Notice =>
  canBeSaid(saved) ? saved : fromSentence(typeof saved === 'string' ? saved : JSON.stringify(saved))

/** A saved answer or error, with its notices. */
export const parseWithNotices = (json: string) =>
  JSON.parse(json, (field, saved) => {
    if (!NOTICE_FIELDS.has(field)) return saved
    return Array.isArray(saved) ? saved.map(savedNotice) : savedNotice(saved)
  })
