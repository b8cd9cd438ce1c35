// Words that stand for a figure's sign, or for the sign of a change.

const RISE = /increas|grew|grow|\brose\b|\bris(?:e|en|ing)\b|climb|\bup\b|增|涨|升/i
const FALL = /decreas|\bfell\b|\bfall|drop|declin|\bdown\b|shr[aiu]nk|reduc|减|降|跌/i
export const LOSS = /\blos(?:s|ses|t)\b|deficit|outflow|negative|below zero|\bused\b|亏|赤字/i
export const GAIN = /income(?! tax)|profit|\bgain|earn|surplus|inflow|margin|growth|provided|利润|盈|收益/i

/** 1 for a rise, -1 for a fall, and 0 if the text says neither or both. */
export const directionOf = (text: string) => Number(RISE.test(text)) - Number(FALL.test(text))

export const saysNegative = (text: string) => LOSS.test(text) || directionOf(text) < 0
