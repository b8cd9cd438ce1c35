const shareOf = (rows, test) => (rows.length > 0 ? Number((rows.filter(test).length / rows.length).toFixed(3)) : null)

/** In a draft, what is not flagged is left to stand. A single claim passes only if it is supported. */
export function figuresOf(set, rows) {
  const passes = ({ support }) => support === 'supported' || (set === 'ragtruth' && support === 'unchecked')
  const [sound, faulty] = [rows.filter(({ isSound }) => isSound), rows.filter(({ isSound }) => !isSound)]
  return {
    set,
    sentences: rows.length,
    passesTrue: shareOf(sound, passes),
    passesOthers: shareOf(faulty, passes),
    passesFalse: shareOf(
      faulty.filter(({ isFalse }) => isFalse),
      passes,
    ),
    balanced: Number(((shareOf(sound, passes) + 1 - shareOf(faulty, passes)) / 2).toFixed(3)),
    redIsRight: shareOf(
      rows.filter(({ support }) => support === 'unsupported'),
      ({ isSound }) => !isSound,
    ),
    unchecked: shareOf(rows, ({ support }) => support === 'unchecked'),
  }
}
