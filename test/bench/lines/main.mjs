// Fits the weights of line scores on half of the documents, and reports on the other half.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { libraryFor } from '../checker/gather.mjs'
import { CASES } from './cases.mjs'
import { rowOf, withModelsFor } from './gather.mjs'
import { figuresOf, fitWeights, writeWeights } from './weigh.mjs'

const rows = []
for (const [way, casesIn] of Object.entries(CASES)) {
  const [cases, home] = [casesIn(process.argv[2]), mkdtempSync(join(tmpdir(), 'pincite-fit-'))]
  const { services, release } = await libraryFor(cases, home, way === 'words' ? 'none' : 'builtin')
  for (const each of cases) rows.push({ way, ...(await rowOf(withModelsFor(way, services), each)) })
  release()
  rmSync(home, { recursive: true })
}
const weights = fitWeights(rows.filter(({ isForFitting }) => isForFitting))
writeWeights(weights)
const leftOut = rows.filter(({ isForFitting }) => !isForFitting)
for (const [name, own] of Map.groupBy(leftOut, ({ way, set }) => `${way} ${set}`))
  console.log(name, JSON.stringify(figuresOf(own, weights)))
