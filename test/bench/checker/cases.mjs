// The labelled claims that the checker is fitted on and reported on. Each has the documents that it is checked against.
import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from '../../../scripts/steps.mjs'

const jsonLines = (path) => readFileSync(path, 'utf8').trim().split('\n').map(JSON.parse)
const fileAt = (folder, name) => ({ name, text: readFileSync(join(folder, name), 'utf8') })

/** By its document, so that no document is in both parts. */
const isForFitting = (name) => createHash('sha256').update(name).digest()[0] % 2 === 0

const NEAR_COPIES = join(root, 'test/fixtures/near-copies')

/** `faults` are the stretches of the text that its document does not back. `isFalse`: the document says otherwise. */
export function casesIn(data) {
  const whole = (text, isSound) => ({ text, faults: isSound ? [] : [[0, text.length]] })
  const pairs = Object.entries(JSON.parse(readFileSync(join(NEAR_COPIES, 'pairs.json'), 'utf8')))
  return [
    ...pairs.flatMap(([name, own]) =>
      own.flatMap((pair, i) =>
        pair.map((text, isFalse) => ({
          set: 'near-copies',
          file: fileAt(NEAR_COPIES, name),
          ...whole(text, !isFalse),
          isFalse: Boolean(isFalse),
          isForFitting: i % 2 === 0,
        })),
      ),
    ),
    ...jsonLines(join(data, 'contractnli/claims.jsonl')).map(({ doc, claim, label, evidence }) => ({
      set: 'contractnli',
      file: fileAt(join(data, 'contractnli/docs'), doc),
      ...whole(claim, label === 'entailed'),
      isFalse: label === 'contradicted',
      isForFitting: isForFitting(doc),
      evidence,
    })),
    ...jsonLines(join(data, 'ragtruth/drafts.jsonl')).map(({ doc, text, unsupported }) => ({
      set: 'ragtruth',
      file: fileAt(join(data, 'ragtruth/docs'), doc),
      text,
      faults: unsupported,
      isFalse: true,
      isForFitting: isForFitting(doc),
    })),
    ...jsonLines(join(data, 'wice/claims.jsonl')).map(({ id, claim, label, sentences, supporting }) => ({
      set: 'wice',
      file: { name: `${id}.txt`, text: [id, ...sentences].join('\n\n') },
      ...whole(claim, label === 'supported'),
      isFalse: label === 'not_supported',
      isForFitting: isForFitting(id),
      evidence: supporting.map((one) => one.map((i) => sentences[i])),
    })),
  ]
}
