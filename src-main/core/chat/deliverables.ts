// Contracts speak of documents too. In "Must the recipient return all documents?" they are what a party owes,
// and not the library.

const PAPERWORK = String.raw`(?:[\w-]+ )??(?:document|file|filing|paper|report)s?\b`
// "Can you" and "can I" ask something of Pincite.
const MODAL = String.raw`(?:must|shall|should|(?:may|can|could|will)(?! (?:you|i)\b))`
const BOUND_TO = String.raw`(?<!^i )(?:ha(?:ve|s)|needs?|(?:is|are) (?:[\w-]+ ){0,3}?\w+ed) to`
const NO_PREPOSITION = String.raw`(?<!\b(?:in|under|of|across|from|for|per|to|by) )`
const CHINESE_PAPERWORK = '(?:文[件档]|报告)'
const CHINESE_MODAL = '(?:必须|必需|需要?|应[当该]?|须|可以)'

const DELIVERABLES = [
  // The object of a duty or a right: "Do we have to hand over any files?"
  String.raw`\b(?:${MODAL}|${BOUND_TO}) (?:[\w'-]+ ){1,5}?${NO_PREPOSITION}(?:any|all|each|every) (?:(?:of )?the )?${PAPERWORK}`,
  // The same, put first: "Which documents does the buyer have to deliver?"
  String.raw`\b(?:which|how many) ${PAPERWORK} (?:(?:do|does) (?:[\w'-]+ ){1,3}?(?:have|need) to|(?:is|are) (?:[\w'-]+ ){1,3}?\w+ed to|(?:has|have) to be)\b`,
  `${CHINESE_MODAL}[^，。在]{1,8}(?:哪些|哪几份|所有)${CHINESE_PAPERWORK}(?:吗|给.*)?[？?]?$`,
  `(?:哪些|哪几份)${CHINESE_PAPERWORK}是?${CHINESE_MODAL}`,
].map((source) => new RegExp(source, 'iu'))

/** Whether the documents that a message speaks of are things that a party must or may hand over, keep or destroy. */
export const speaksOfDeliverables = (message: string) => DELIVERABLES.some((form) => form.test(message))
