import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { drawSketch, estimatorFor } from '../../src-main/core/store/sketch'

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
      const { places, estimates } = estimatorFor(pairs.map(([, value]) => value))(moved)
      const product = pairs.reduce((sum, [sign, value]) => sum + sign * value, 0) / Math.sqrt(pairs.length)
      expect([...places]).toEqual([0, 1])
      expect([...estimates]).toEqual([expect.closeTo(product, 2), expect.closeTo(-product, 2)])
    }),
  )
})
