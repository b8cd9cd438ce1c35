import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { drawSketch, estimatorFor } from '../../src-main/core/store/sketch'
import { randomFrom } from '../support/prose'

test('a vector of signs, beside its opposite, is estimated to within rounding, wherever in memory the sketch lies', async () => {
  const dimensions = fc.array(fc.tuple(fc.constantFrom(-1, 1), fc.integer({ min: -9, max: 9 })), {
    minLength: 1,
    maxLength: 100,
    size: 'max',
  })
  await fc.assert(
    fc.property(dimensions, fc.nat(5), (pairs, offset) => {
      const sketch = drawSketch(
        [1, -1].map((way, place) => ({ place, vector: Float32Array.from(pairs, ([sign]) => way * sign) })),
      )
      const moved = new Uint8Array([...new Uint8Array(offset), ...sketch]).subarray(offset)
      const estimates = estimatorFor(pairs.map(([, value]) => value))(moved, Number.NEGATIVE_INFINITY)
      const product = pairs.reduce((sum, [sign, value]) => sum + sign * value, 0) / Math.sqrt(pairs.length)
      expect(estimates).toEqual([
        { place: 0, score: expect.closeTo(product, 2) },
        { place: 1, score: expect.closeTo(-product, 2) },
      ])
    }),
  )
})

test('a floor leaves out what is below it, and keeps nearly all that is well above it', () => {
  const random = randomFrom(5)
  const vector = () => Float32Array.from({ length: 384 }, () => random() - 0.5)
  const sketch = drawSketch(Array.from({ length: 4000 }, (_, place) => ({ place, vector: vector() })))
  const estimate = estimatorFor([...vector()])
  const all = estimate(sketch, Number.NEGATIVE_INFINITY).sort((a, b) => b.score - a.score)
  const above = estimate(sketch, all[400].score).sort((a, b) => b.score - a.score)
  expect(all.slice(0, 400)).toEqual(expect.arrayContaining(above))
  expect(above.filter(({ score }) => score > all[50].score).length).toBeGreaterThanOrEqual(48)
})
