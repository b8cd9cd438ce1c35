const STEPS = 200
const RATE = 0.7

const sum = (values) => values.reduce((all, value) => all + value, 0)

/** Weights under which each question's true lines are as likely as can be among its lines. */
export function fitSoftmax(questions, names, penalty) {
  const all = questions.flatMap(({ lines }) => lines)
  const spreads = names.map((name) => {
    const mean = sum(all.map(({ signals }) => signals[name])) / all.length
    return Math.sqrt(sum(all.map(({ signals }) => (signals[name] - mean) ** 2)) / all.length) || 1
  })
  const tables = questions.map(({ lines }) =>
    lines.map(({ signals }) => names.map((name, i) => signals[name] / spreads[i])),
  )
  const total = sum(questions.map(({ weight }) => weight))

  let weights = names.map(() => 0)
  for (let step = 0; step < STEPS; step++) {
    const slope = weights.map((weight) => penalty * weight)
    for (const [q, { lines, weight }] of questions.entries()) {
      const odds = tables[q].map((row) => Math.exp(sum(row.map((x, i) => x * weights[i]))))
      const [ofAll, ofTrue] = [sum(odds), sum(odds.filter((_, l) => lines[l].isTrue))]
      for (const [l, row] of tables[q].entries()) {
        const error = odds[l] / ofAll - (lines[l].isTrue ? odds[l] / ofTrue : 0)
        for (const [i, x] of row.entries()) slope[i] += (weight * error * x) / total
      }
    }
    weights = weights.map((weight, i) => weight - RATE * slope[i])
  }
  return Object.fromEntries(names.map((name, i) => [name, weights[i] / spreads[i]]))
}
