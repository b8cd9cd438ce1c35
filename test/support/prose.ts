/** Numbers from 0 to 1 that are the same for the same seed. */
export function randomFrom(seed) {
  let state = seed
  return () => {
    state = (Math.imul(state, 747_796_405) + 2_891_336_453) >>> 0
    const word = Math.imul((state >>> ((state >>> 28) + 4)) ^ state, 277_803_737)
    return (((word >>> 22) ^ word) >>> 0) / 2 ** 32
  }
}

const COMMON = `company year report cost period value share market product service income tax agreement business asset
  total rate customer plan change result term risk cash price loss sale amount contract office payment interest fund
  board law notice party right supply lease goods order date claim staff land water power road school health study
  method sample model table level growth energy system data record policy member region city court paper test`.split(
  /\s+/,
)
const FUNCTION_WORDS = 'the of and to in for with that is was by from on as'.split(' ')
const SYLLABLES = 'ban cor del fin gar hol jun kel lam mor nev pol ral sen tor val win zed ta ri mo lu'.split(' ')
const VOCABULARY = 100_000
const TOPIC_WORDS = 40

/** The commonest are English, and the rest are made up. */
function wordAt(rank) {
  if (rank < COMMON.length) return COMMON[rank]
  return Array.from(
    rank.toString(SYLLABLES.length),
    (digit) => SYLLABLES[Number.parseInt(digit, SYLLABLES.length)],
  ).join('')
}

/** Gives sentences on one topic. As in real text, a word's frequency falls with its rank. */
export function writerFrom(seed) {
  const random = randomFrom(seed)
  const pick = (items) => items[Math.floor(random() * items.length)]
  const anyWord = () => wordAt(Math.floor(10 * (VOCABULARY / 10) ** random()) - 10)
  const topic = Array.from({ length: TOPIC_WORDS }, anyWord)
  function word() {
    const draw = random()
    if (draw < 0.4) return pick(FUNCTION_WORDS)
    if (draw < 0.43) return String(Math.floor(random() * 5000))
    return draw < 0.6 ? pick(topic) : anyWord()
  }
  const sentence = () => `The ${Array.from({ length: 14 + Math.floor(random() * 12) }, word).join(' ')}.`
  /** About one passage long. */
  const paragraph = () => Array.from({ length: 6 }, sentence).join(' ')
  return { sentence, paragraph, paragraphs: (count) => Array.from({ length: count }, paragraph) }
}

/** A question made of the first few telling words of a text. */
export function questionOn(text) {
  const words = text.match(/\w+/g).filter((word) => !FUNCTION_WORDS.includes(word.toLowerCase()))
  return `What is the ${words.slice(0, 3).join(' ')} of the ${words.slice(3, 6).join(' ')}?`
}
