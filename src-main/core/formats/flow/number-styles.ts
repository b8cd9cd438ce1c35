import numberToWords from 'number-to-words'

/** Writes a list's or a note's number. */
type NumberStyle = (n: number) => string

const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
})

function roman(n: number): string {
  const [letters, value] = ROMAN.find(([, worth]) => worth <= n) ?? []
  return letters && value ? letters + roman(n - value) : ''
}

/** After z come aa and bb, as in a word processor. */
const repeating = (symbols: string): NumberStyle => {
  const all = [...symbols]
  return (n) => (all[(n - 1) % all.length] ?? '').repeat(Math.ceil(n / all.length))
}

/** After z come aa and ab, as in a browser. */
function alphabetic(symbols: string): NumberStyle {
  const style: NumberStyle = (n) =>
    n < 1 ? '' : style(Math.floor((n - 1) / symbols.length)) + symbols.charAt((n - 1) % symbols.length)
  return style
}

const fixed =
  (symbols: string): NumberStyle =>
  (n) =>
    [...symbols][n - 1] ?? String(n)
const positional =
  (digits: string): NumberStyle =>
  (n) =>
    String(n).replace(/\d/g, (digit) => digits.charAt(Number(digit)))
const padded =
  (width: number): NumberStyle =>
  (n) =>
    String(n).padStart(width, '0')
const upper =
  (style: NumberStyle): NumberStyle =>
  (n) =>
    style(n).toUpperCase()
const capitalised =
  (style: NumberStyle): NumberStyle =>
  (n) =>
    style(n).replace(/^./, (first) => first.toUpperCase())

/** Chinese and Japanese count with words for ten, hundred and thousand. `bareOne` matches where "one" is not said. */
function counting(digits: string, units: string, bareOne?: RegExp): NumberStyle {
  const zero = digits.charAt(0)
  return (n) => {
    const places = [...String(n)].map((digit, i, all) =>
      digit === '0' ? zero : digits.charAt(Number(digit)) + units.charAt(all.length - i - 2),
    )
    const text = places.join('').replace(new RegExp(`${zero}+$|${zero}(?=${zero})`, 'g'), '')
    return bareOne ? text.replace(bareOne, '') : text
  }
}

const LATIN = 'abcdefghijklmnopqrstuvwxyz'
const RUSSIAN = 'абвгдежзиклмнопрстуфхцчшщыэюя'
const chinese = counting('零一二三四五六七八九', '十百千', /^一(?=十)/)

/** Under the names that Word gives them. */
const STYLES = {
  decimal: String,
  decimalZero: padded(2),
  decimalZero3: padded(3),
  decimalZero4: padded(4),
  decimalZero5: padded(5),
  lowerLetter: repeating(LATIN),
  upperLetter: upper(repeating(LATIN)),
  lowerAlphabetic: alphabetic(LATIN),
  upperAlphabetic: upper(alphabetic(LATIN)),
  lowerGreek: alphabetic('αβγδεζηθικλμνξοπρστυφχψω'),
  lowerRoman: roman,
  upperRoman: upper(roman),
  ordinal: numberToWords.toOrdinal,
  cardinalText: capitalised(numberToWords.toWords),
  ordinalText: capitalised(numberToWords.toWordsOrdinal),
  chicago: repeating('*†‡§'),
  chineseCounting: chinese,
  chineseCountingThousand: chinese,
  taiwaneseCounting: chinese,
  taiwaneseCountingThousand: chinese,
  japaneseCounting: counting('〇一二三四五六七八九', '十百千', /一(?=[十百千])|〇/g),
  chineseLegalSimplified: counting('零壹贰叁肆伍陆柒捌玖', '拾佰仟'),
  ideographLegalTraditional: counting('零壹貳參肆伍陸柒捌玖', '拾佰仟'),
  ideographDigital: positional('〇一二三四五六七八九'),
  ideographTraditional: fixed('甲乙丙丁戊己庚辛壬癸'),
  ideographZodiac: fixed('子丑寅卯辰巳午未申酉戌亥'),
  decimalEnclosedCircle: fixed('①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳'),
  decimalEnclosedCircleChinese: fixed('①②③④⑤⑥⑦⑧⑨⑩'),
  decimalEnclosedParen: (n) => `(${n})`,
  decimalEnclosedFullstop: (n) => `${n}.`,
  decimalFullWidth: positional('０１２３４５６７８９'),
  aiueoFullWidth: repeating(
    'アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン',
  ),
  irohaFullWidth: repeating(
    'イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセスン',
  ),
  ganada: repeating('가나다라마바사아자차카타파하'),
  chosung: repeating('ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ'),
  russianLower: repeating(RUSSIAN),
  russianUpper: upper(repeating(RUSSIAN)),
  arabicAlpha: repeating('أبتثجحخدذرزسشصضطظعغفقكلمنهوي'),
  arabicAbjad: repeating('أبجدهوزحطيكلمنسعفصقرشتثخذضظغ'),
  hebrew2: repeating('אבגדהוזחטיכלמנסעפצקרשת'),
  hindiNumbers: positional('०१२३४५६७८९'),
  thaiNumbers: positional('๐๑๒๓๔๕๖๗๘๙'),
  none: () => '',
} satisfies Record<string, NumberStyle>

export type NumberStyleName = keyof typeof STYLES

const LARGEST_STYLED = 3999

/** A style that is not known, or a number outside its range, gives digits. */
export function writeNumber(n: number, style: string): string {
  const isInRange = style === 'none' || style.startsWith('decimalZero') || (n >= 1 && n <= LARGEST_STYLED)
  return isInRange && Object.hasOwn(STYLES, style) ? STYLES[style as NumberStyleName](n) : String(n)
}

/** The style whose first numbers are written so, as OpenDocument and Word's custom formats name one: "001, 002". */
export function styleShownBy(sample: string): string {
  const [first, ...others] = sample.split(',').map((piece) => piece.trim())
  const fits = (style: NumberStyle) => style(1) === first && (!others[0] || style(2) === others[0])
  return Object.entries(STYLES).find(([, style]) => fits(style))?.[0] ?? 'decimal'
}
