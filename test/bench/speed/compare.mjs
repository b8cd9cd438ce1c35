// Comparing two long PDFs, beside importing them. In the later one, one paragraph in 25 is changed, added, moved or gone.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { writerFrom } from '../../support/prose.ts'
import { typeset } from '../../support/typeset.ts'
import { environment, PINCITE, report, succeed } from './measure.mjs'

const PARAGRAPHS_TO_A_PAGE = 5

function revised(paragraphs) {
  const extra = writerFrom(2)
  const edits = [(text) => text.replace(/\w+/, 'Nineteen'), (text) => [text, extra.sentence()], () => []]
  const edited = paragraphs.flatMap((text, i) => (i % 25 === 0 ? edits[(i / 25) % edits.length](text) : text))
  return [...edited.slice(1, -1), edited[0], edited.at(-1)]
}

export default async function measureCompare({ scratch }) {
  for (const pages of [100, 200, 400]) {
    const env = environment(scratch, `compare-${pages}`)
    const paragraphs = writerFrom(1).paragraphs(PARAGRAPHS_TO_A_PAGE * pages)
    const paths = ['old', 'new'].map((name) => join(scratch, `${name}.pdf`))
    for (const [i, version] of [paragraphs, revised(paragraphs)].entries())
      writeFileSync(paths[i], (await typeset(version)).bytes)
    const added = await succeed([...PINCITE, 'add', '--keywords-only', ...paths], env)
    const compared = await succeed([...PINCITE, 'compare', '--json', ...paths], env)
    const [{ pageCount }] = (await succeed([...PINCITE, 'list', '--json'], env)).json()
    console.log(`Two PDFs of ${pageCount} pages, with ${compared.json()[0].changes.length} changes`)
    report('  Importing them, until keyword search works', added.ms / 1000, 's')
    report('  Comparing them', compared.ms / 1000, 's')
  }
}
