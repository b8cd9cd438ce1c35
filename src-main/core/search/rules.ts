// Contracts and the like set rules, and are searched in a way of their own.

export const SETS_A_RULE = /\b(?:shall|must|may|will|agrees?|hereby)\b|应当|不得|有权|甲方|乙方/i
/** In a text that sets rules, at least this share of the sentences does. */
const RULES_SHARE = 0.35
const CONTRACT_TITLE = /\b(?:agreement|contract|lease)\W*\d*$/i

export const setsRules = (title: string, sentences: readonly string[]) =>
  CONTRACT_TITLE.test(title) ||
  sentences.filter((text) => SETS_A_RULE.test(text)).length >= RULES_SHARE * sentences.length
