// Makes notes and corrects a cell, as a person in the window would, and prints each one once the core has taken it.
import { configFrom } from '../../src-main/core/base/config.ts'
import { createCore } from '../../src-main/core/core.ts'

const ROUNDS = 60

const { call, close } = createCore(configFrom(process.env))
const [doc] = process.argv.slice(2)
if (doc !== '--version') {
  const { id } = await call('tables.open', { questions: ['What is the last word?'], docs: [doc] })
  for (let round = 1; round <= ROUNDS; round++) {
    const place = { doc, lines: [round, round] }
    await call('notes.highlight', { ...place, note: `Note ${round}` })
    await call('tables.editCell', { id, doc, column: 0, value: String(round), source: place, isReviewed: true })
    console.log(round)
  }
}
await close()
