import { notice } from '../../contract/notice'
import { presence } from '../text/language/match'
import type { Claim } from './claim'
import { type Evidence, shareIn } from './evidence'
import { hasNegation } from './negation'
import type { Verdict } from './verdict'

// "There is no non-compete" is judged by looking for a non-compete.

const SOURCE = String.raw`(?:the |this |these |our )?(?:\w+ )?(?:agreements?|contracts?|leases?|documents?|texts?|passages?|sources?|papers?|reports?|filings?|articles?|context)(?: provided)?`
const SAID = '(?:mentioned|specified|stated|provided(?: for)?|given|defined|addressed|discussed|included)'
const SAY = '(?:say|mention|provide|contain|specify|include|state|give|address|have|define|discuss)'
const ABOUT = `(?:(?:any|an?|the|specific|explicit) )*(?:(?:mention|information|anything|nothing|details?|provisions?|clauses?|reference) (?:of|on|about|regarding|for|to) )?`
const FORMS = [
  String.raw`^${SOURCE} (?:do|does|did)(?: not|n't) (?:\w+ly )?${SAY} ${ABOUT}(?<thing>.+)`,
  `^${SOURCE} (?:(?:contains?|has|have|includes?|makes?|gives?|provides?|mentions?|specif(?:y|ies)) no|says? nothing about|lacks?|(?:is|are) silent (?:on|about|as to)) ${ABOUT}(?<thing>.+)`,
  String.raw`^${ABOUT}(?<thing>.+?) (?:is|are|was|were) not (?:\w+ly )?${SAID}(?: anywhere)?(?: in ${SOURCE})`,
  `^no ${ABOUT}(?<thing>.+?) (?:is|are) ${SAID}(?: anywhere)?(?: in ${SOURCE})`,
  `^there (?:is|are) no ${ABOUT}(?<thing>.+?)(?: ${SAID})?(?: in ${SOURCE}|(?<= clause| provision))`,
  '^(?:[本该])?(?:合同|协议|文档|文件|资料|原文)[中里]?并?(?:没有|未)(?:约定|规定|提及|提到|说明|包含)?(?:任何|关于)?(?<thing>.+)',
  // These speak of the world, and not of the documents alone.
  `^(?<world>)there (?:is|are) no ${ABOUT}(?<thing>.+)`,
  String.raw`^(?<world>)${ABOUT}(?<thing>.+?) (?:is|are) not (?:\w+ly )?(?:mentioned|specified|stated)`,
].map((form) => new RegExp(`${form}$`, 'i'))
const KIND_OF_TEXT = / (?:clauses?|provisions?|sections?)$|的?(?:条款|约定|规定)$/

/** At or above these, lines are the thing or may be. */
const FOUND = { share: 0.75 }
const MAYBE = { share: 0.45, cosine: 0.4 }

export type Absence = { thing: string; isAboutSources: boolean }

export function absenceIn(text: string): Absence | null {
  const said = text.replace(/[.。]$/, '')
  const groups = FORMS.map((form) => form.exec(said)?.groups).find(Boolean)
  // What goes on after a comma claims something else too.
  if (!groups?.thing || /[,，;:] ?(?:and|so|but|which|因此|但)/.test(groups.thing)) return null
  return { thing: groups.thing.replace(KIND_OF_TEXT, ''), isAboutSources: groups.world === undefined }
}

/** `thing` is the claim that it is there. `isThorough`: the search was by meaning too, and all of the text was read. */
export function judgeAbsence(
  { isAboutSources }: Absence,
  thing: Claim,
  evidence: Evidence,
  isThorough: boolean,
): Verdict {
  const [main] = evidence.chosen
  const [nearest] = evidence.nearest
  const share = main ? shareIn(thing, [main]) : 0
  const isNamed =
    main && thing.keywords.every((word) => presence(word, main.terms) + presence(word, main.setting.terms) > 0)
  if (main && isNamed && share >= FOUND.share && !hasNegation(main.text) && thing.keywords.length <= 4)
    return { support: 'unsupported', reason: 'present', lines: [main], note: notice('verdict.present') }
  const lines = [
    main && share >= MAYBE.share ? main : [],
    nearest && nearest.cosine >= MAYBE.cosine ? nearest.line : [],
  ].flat()
  if (lines.length > 0)
    return {
      support: 'partial',
      reason: 'maybe_present',
      lines: [...new Set(lines)],
      note: notice('verdict.maybePresent'),
    }
  const support = isAboutSources && isThorough ? 'supported' : 'unchecked'
  return { support, reason: 'absent', lines: [], note: notice('verdict.absent', { thing: thing.text }) }
}
