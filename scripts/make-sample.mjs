// Typesets the sample PDF from its Markdown source. Run it with: npx node scripts/make-sample.mjs
import { readFileSync, writeFileSync } from 'node:fs'
import { typeset } from '../test/support/typeset.ts'

const sample = (extension) => new URL(`../resources/samples/supply-agreement.${extension}`, import.meta.url)
const rows = (table) =>
  table
    .split('\n')
    .filter((row) => !row.includes('---'))
    .map((row) => row.slice(2, -2).split(' | '))

const paragraphs = readFileSync(sample('md'), 'utf8')
  .trim()
  .split('\n\n')
  .flatMap((paragraph) => (paragraph.startsWith('|') ? ['', ...rows(paragraph)] : [paragraph]))
writeFileSync(sample('pdf'), (await typeset(paragraphs, { header: 'Coffee Supply Agreement (sample)' })).bytes)
