const OPENING = '<think>'
const CLOSING = '</think>'

/**
 * Passes on a stream of text without the thoughts that it starts with. Some models write only the closing tag, so with
 * `mayThinkAloud` all is held back until that has come.
 */
export function withoutThoughts(mayThinkAloud: boolean, onText: (text: string) => void = () => {}) {
  let all = ''
  let passed = 0
  const isInThought = () => !all.includes(CLOSING) && (mayThinkAloud || all.trimStart().startsWith(OPENING))
  const answerStart = () => {
    const closing = all.indexOf(CLOSING)
    return closing < 0 ? 0 : all.length - all.slice(closing + CLOSING.length).trimStart().length
  }
  function pass(): void {
    const fresh = all.slice(Math.max(passed, answerStart()))
    passed = all.length
    if (fresh) onText(fresh)
  }
  return {
    hear(piece: string): void {
      all += piece
      if (!isInThought() && !OPENING.startsWith(all.trimStart())) pass()
    },
    /** What was held back is the answer if the model ended by itself without closing a thought. */
    finish(isWhole: boolean): { text: string; hasThought: boolean } {
      if (isInThought() && (!isWhole || all.trimStart().startsWith(OPENING))) return { text: '', hasThought: false }
      pass()
      const thought = all.slice(0, answerStart()).replace(OPENING, '').replace(CLOSING, '')
      return { text: all.slice(answerStart()), hasThought: thought.trim() !== '' }
    },
  }
}
