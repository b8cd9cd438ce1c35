import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { questionOn, writerFrom } from '../../support/prose.ts'
import { typeset } from '../../support/typeset.ts'

const PARAGRAPHS_TO_A_PAGE = 4

export const pdfOf = async (seed, pages) =>
  (
    await typeset(
      writerFrom(seed)
        .paragraphs(PARAGRAPHS_TO_A_PAGE * pages)
        .flatMap((text, i) => (i > 0 && i % PARAGRAPHS_TO_A_PAGE === 0 ? ['\f', text] : text)),
    )
  ).bytes

/** Text files, numbered from `first`. Each paragraph makes about one passage. */
export function writeNotes(folder, first, count, paragraphs) {
  mkdirSync(folder, { recursive: true })
  for (let n = first; n < first + count; n++)
    writeFileSync(join(folder, `Report ${n}.txt`), writerFrom(n).paragraphs(paragraphs).join('\n\n'))
  return folder
}

export const questionAbout = (seed) => questionOn(writerFrom(seed).sentence())

/** The user's folder and questions, or else ten generated PDFs of 100 pages and questions on them. */
export async function corpusOf({ scratch, folder, questions }) {
  const seeds = Array.from({ length: 10 }, (_, i) => i + 1)
  const asked = questions
    ? readFileSync(questions, 'utf8')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).question)
    : seeds.flatMap((seed) => writerFrom(seed).paragraphs(5).map(questionOn))
  const generated = join(scratch, 'pdfs')
  if (!folder && !existsSync(generated)) {
    mkdirSync(generated)
    for (const seed of seeds) writeFileSync(join(generated, `${seed}.pdf`), await pdfOf(seed, 100))
  }
  return { folder: folder ?? generated, questions: asked }
}
