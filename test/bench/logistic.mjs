const STEPS = 3000
const RATE = 0.5

const sum = (values) => values.reduce((all, value) => all + value, 0)

/** Logistic regression by gradient descent. `penalty` pulls the weights of the standardised signals towards zero. */
export function fitLogistic(examples, penalty) {
  const names = Object.keys(examples[0].signals)
  const columns = names.map((name) => examples.map(({ signals }) => signals[name]))
  const means = columns.map((column) => sum(column) / column.length)
  const spreads = columns.map(
    (column, i) => Math.sqrt(sum(column.map((x) => (x - means[i]) ** 2)) / column.length) || 1,
  )
  const rows = examples.map(({ signals }) => [1, ...names.map((name, i) => (signals[name] - means[i]) / spreads[i])])
  const total = sum(examples.map(({ weight }) => weight))

  let weights = rows[0].map(() => 0)
  for (let step = 0; step < STEPS; step++) {
    const errors = rows.map((row, r) => {
      const chance = 1 / (1 + Math.exp(-sum(row.map((x, i) => x * weights[i]))))
      return ((chance - Number(examples[r].isTrue)) * examples[r].weight) / total
    })
    weights = weights.map(
      (weight, i) => weight - RATE * (sum(rows.map((row, r) => row[i] * errors[r])) + (i && penalty * weight)),
    )
  }
  const [bias, ...scaled] = weights
  return {
    bias: bias - sum(scaled.map((weight, i) => (weight * means[i]) / spreads[i])),
    weights: Object.fromEntries(names.map((name, i) => [name, scaled[i] / spreads[i]])),
  }
}
