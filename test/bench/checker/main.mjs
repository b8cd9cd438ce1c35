// `fit DATA` fits the checker's weights on half of the documents. `report DATA` scores them on the other half.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { casesIn } from './cases.mjs'
import { libraryFor, rowsOf } from './gather.mjs'
import { figuresOf } from './report.mjs'
import { writeWeights } from './weigh.mjs'

const [task, data] = process.argv.slice(2)
const rows = []
for (const [set, cases] of Map.groupBy(casesIn(data), (each) => each.set)) {
  const home = mkdtempSync(join(tmpdir(), 'pincite-fit-'))
  const own = cases.filter(({ isForFitting }) => isForFitting === (task === 'fit'))
  const { services, release } = await libraryFor(own, home)
  for (const each of own) rows.push(...(await rowsOf(services, each)))
  release()
  rmSync(home, { recursive: true })
  if (task === 'report')
    console.log(
      JSON.stringify(
        figuresOf(
          set,
          rows.filter((row) => row.set === set),
        ),
      ),
    )
}
if (task === 'fit') writeWeights(rows)
