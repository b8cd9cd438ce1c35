const PIECE_LETTERS = 8
/** Struck or hidden words may stand between two pieces of a sentence. */
const MOST_GAP_LETTERS = 200
/** A shorter sentence may be found by chance, and must not move the search on. */
const TELLING_LETTERS = 20

export const LETTER = /[\p{L}\p{N}]/u
export type Stretch = [first: number, last: number]

const lettersOf = (text: string) =>
  text
    .split('')
    .filter((sign) => LETTER.test(sign))
    .join('')

/** The longest run of a sentence's pieces that follow each other. Its printed number, say, is not in the file's text. */
function inPieces(whole: string, letters: string, from: number): Stretch | null {
  const pieces = letters.match(new RegExp(`.{1,${PIECE_LETTERS}}`, 'g')) ?? []
  let best: { stretch: Stretch; count: number } | null = null
  for (const [i, opening] of pieces.slice(0, 4).entries()) {
    const first = [from, 0].map((at) => whole.indexOf(opening, at)).find((at) => at >= 0)
    if (first === undefined) continue
    let end = first
    let count = 0
    for (const piece of pieces.slice(i)) {
      const at = whole.slice(end, end + MOST_GAP_LETTERS).indexOf(piece)
      if (at >= 0) [end, count] = [end + at + piece.length, count + 1]
    }
    if (count > (best?.count ?? 0)) best = { stretch: [first, end - 1], count }
  }
  return best && best.count >= pieces.length / 2 ? best.stretch : null
}

/** Where each sentence stands among the letters of a file. One that is not found is put where the last one ended. */
export function findSentences(whole: string, sentences: readonly string[]): Stretch[] {
  let from = 0
  return sentences.map((sentence) => {
    const forms = [sentence, sentence.replace(/^\S{1,12} |\[\^[^\]]+\]/g, '')].map(lettersOf).filter(Boolean)
    const exactly = (at: number) =>
      forms.map((letters) => [whole.indexOf(letters, at), letters.length] as const).find(([first]) => first >= 0)
    const [first, length = 0] = exactly(from) ?? exactly(0) ?? []
    const stretch =
      first === undefined ? inPieces(whole, forms[0] ?? '', from) : ([first, first + length - 1] as Stretch)
    const here = Math.min(from, whole.length - 1)
    if (stretch && (stretch[1] - stretch[0] >= TELLING_LETTERS || stretch[0] === from)) from = stretch[1] + 1
    return stretch ?? [here, here]
  })
}
