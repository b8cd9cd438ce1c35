// What fonts do to the characters that an author typed.

export const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/g

/** Ligatures, Arabic letter shapes, and the radicals and variants that look like Chinese characters. */
const PRESENTATION_FORMS = /[\u2e9f\u2ef3\u2f00-\u2fd5\uf900-\ufdff\ufe70-\ufefc]/g
/** Radicals that Unicode does not map to the character that they look like. */
const RADICALS = new Map(
  '⺠民 ⻁虎 ⻄西 ⻅见 ⻆角 ⻉贝 ⻋车 ⻑長 ⻓长 ⻔门 ⻘青 ⻙韦 ⻚页 ⻛风 ⻜飞 ⻝食 ⻢马 ⻣骨 ⻤鬼 ⻥鱼 ⻦鸟 ⻧卤 ⻨麦 ⻩黄 ⻫斉 ⻬齐 ⻭歯 ⻮齿 ⻯竜 ⻰龙 ⻲亀'
    .split(' ')
    .map((pair) => [...pair] as [string, string]),
)

/** Most words are, and need none of the work below. */
export const isPlain = (text: string) => /^[!-~]*$/.test(text)

export const asTyped = (text: string) =>
  isPlain(text)
    ? text
    : text
        .replace(PRESENTATION_FORMS, (form) => form.normalize('NFKC'))
        .replace(/[\u2e80-\u2eff]/g, (radical) => RADICALS.get(radical) ?? radical)

/** Each right-to-left letter as a Cyrillic one, which layout does not try to reorder. */
export const asLeftToRight = (text: string) =>
  asTyped(text).replace(RIGHT_TO_LEFT, (letter) => String.fromCharCode(0x430 + (letter.charCodeAt(0) % 32)))
