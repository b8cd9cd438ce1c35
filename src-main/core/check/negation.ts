import { fold } from '../text/language/fold'
import { isNumberWord } from '../text/language/quantities'
import { keywordsOf } from '../text/language/terms'

const NEGATOR =
  /\b(?:not|no|never|neither|nor|none|nothing|cannot|without|unable|fail(?:s|ed|ure)? to|prohibit\w*|forbid\w*|nicht|kein\w*|nie|ohne)\b|n't\b|没有|禁止|[不未无勿]|لا |لم |لن |ليس/g
/** These hold a negator but deny nothing. */
const IDIOM =
  /\bnot only\b|\bn(?:o|ot) (?:later|earlier|more|less|fewer|sooner) than\b|\bnot (?:be )?limited to\b|\bwithout limitation\b|\bwhether or not\b|\bno\. ?\d|^no[,.]|不[仅但同断过少久管论]|不[得应]?(?:超过|少于|低于|晚于|迟于)|不可抗力|未来|无[论线数]/g
const CLAUSE_BREAK =
  /[;:()，；。]|, (?=and|but|or|which|who|while|although|though|so)|\b(?:but|unless|although|whereas|however|except|if|because|provided)\b/
/** How many meaningful words after a negator it is taken to deny. */
const REACH = 2
const SAME_STATEMENT = 0.5

type Clause = { words: Set<string>; denied: string[] }

const stemsOf = (text: string) =>
  keywordsOf(text)
    .filter((keyword) => !isNumberWord(keyword.text))
    .map((keyword) => keyword.words.join(' '))

function clausesOf(text: string): Clause[] {
  return fold(text)
    .replace(IDIOM, ' ')
    .split(CLAUSE_BREAK)
    .map((clause) => {
      const [before = '', ...afterEach] = clause.split(NEGATOR)
      const following = afterEach.map(stemsOf)
      return {
        words: new Set([...stemsOf(before), ...following.flat()]),
        denied: following.flatMap((words) => words.slice(0, REACH)),
      }
    })
}

export const hasNegation = (text: string) => clausesOf(text).some((clause) => clause.denied.length > 0)

/** True if the claim denies what the sources assert, or asserts what they deny. */
export function contradicts(claim: string, sources: readonly string[]): boolean {
  const stated = sources.flatMap(clausesOf)
  return clausesOf(claim).some((own) => {
    const shared = (other: Clause) => [...own.words].filter((word) => other.words.has(word)).length
    const most = Math.max(0, ...stated.map(shared))
    if (most === 0 || most < SAME_STATEMENT * own.words.size) return false
    const differs = (other: Clause) =>
      own.denied.length > 0
        ? other.denied.length === 0 && own.denied.some((word) => other.words.has(word))
        : other.denied.some((word) => own.words.has(word))
    return stated.filter((other) => shared(other) === most).every(differs)
  })
}
