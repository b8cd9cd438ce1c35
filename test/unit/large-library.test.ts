import { expect, onTestFinished, test } from 'vitest'
import { keywordScores } from '../../src-main/core/search/keywords'
import { passageScope } from '../../src-main/core/store/catalogue'
import { transaction } from '../../src-main/core/store/connection'
import { deleteDocument, saveDocument } from '../../src-main/core/store/documents'
import { matchTerms } from '../../src-main/core/store/keyword-index'
import { nearestVectors, sketchBlock, unsketchedBlocks } from '../../src-main/core/store/nearest'
import { openDatabase } from '../../src-main/core/store/open'
import { insertPassages } from '../../src-main/core/store/passages'
import { insertVectors, registerEmbedder, similarities } from '../../src-main/core/store/vectors'
import { randomFrom } from '../support/prose'

// Large enough that search takes its short cuts.

/** Documents a, b, c… whose passages have these terms. Passages are numbered from 1. */
function libraryOf(...documents) {
  const db = openDatabase(':memory:')
  onTestFinished(() => db.close())
  transaction(db, () => {
    for (const [i, passages] of documents.entries()) {
      const id = 'abc'[i]
      const counts = { bytes: 0, pageCount: null, lineCount: 0 }
      saveDocument(db, {
        id,
        name: id,
        title: id,
        format: 'text',
        encoding: null,
        warnings: [],
        ...counts,
        encodingChosen: false,
        picturesWaiting: false,
        readerVersion: 1,
        readerTried: 1,
        analysisVersion: 1,
      })
      insertPassages(
        db,
        id,
        passages.map((words, n) => ({
          first: n,
          last: n,
          language: 'english',
          context: '',
          text: '',
          words,
          fragments: '',
        })),
      )
    }
  })
  return db
}

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i))

test('common words still count beside a rare one, and find passages where no rare one does', () => {
  const filler = times(32_000, (i) => (i % 3 === 0 ? 'rent other' : 'plain other'))
  const db = libraryOf(['boiler other', 'boiler rent'], filler)
  const found = (docIds, limit) =>
    matchTerms(db, 'words', ['rent', 'boiler', 'absent'], passageScope(db, docIds), limit).map(({ id }) => id)
  expect(found(null, 2)).toEqual([2, 1])
  expect(found(['b'], 50).map((id) => filler[id - 3])).toEqual(times(50, () => 'rent other'))
})

test.each([
  ['spread out', 0],
  ['all pointing nearly one way', 10],
])('among vectors that are %s, sketches find the nearest, in any scope and after a deletion', (_how, offset) => {
  const db = libraryOf(...times(3, () => times(3000, () => 'x')))
  const random = randomFrom(7)
  const vector = () => times(100, (i) => random() - 0.5 + (i % 3 === 0 ? offset : 0))
  registerEmbedder(db, 'e', '')
  insertVectors(
    db,
    'e',
    times(9000, (i) => ({ id: i + 1, vector: vector() })),
  )
  function recall(docIds, ids) {
    const found = times(10, vector).flatMap((query) => {
      const exact = similarities(db, 'e', query, ids)
        .sort((a, b) => b.score - a.score)
        .slice(0, 10)
      return nearestVectors(db, 'e', query, passageScope(db, docIds), 10).filter(({ id }) =>
        exact.some((hit) => hit.id === id),
      )
    })
    return found.length / 100
  }
  const ids = times(9000, (i) => i + 1)
  expect(recall(null, ids)).toBe(1)
  for (const block of unsketchedBlocks(db, 'e')) sketchBlock(db, 'e', block)
  expect(unsketchedBlocks(db, 'e')).toEqual([])
  expect(recall(null, ids)).toBeGreaterThanOrEqual(0.95)
  expect(recall(['b'], ids.slice(3000, 6000))).toBeGreaterThanOrEqual(0.95)
  deleteDocument(db, 'a')
  expect(unsketchedBlocks(db, 'e')).toEqual([0, 1, 2])
  expect(recall(null, ids)).toBeGreaterThanOrEqual(0.95)
})

test('sketches that were kept from one search give way to later vectors, and to new weights', () => {
  const db = libraryOf(times(4000, () => 'x'))
  const random = randomFrom(3)
  function embed(ids) {
    const rows = ids.map((id) => ({ id, vector: times(64, () => random() - 0.5) }))
    insertVectors(db, 'e', rows)
    for (const block of unsketchedBlocks(db, 'e')) sketchBlock(db, 'e', block)
    return rows
  }
  const expectFound = (rows) =>
    expect(rows.map(({ vector }) => nearestVectors(db, 'e', vector, passageScope(db, null), 1)[0].id)).toEqual(
      rows.map(({ id }) => id),
    )
  const all = times(4000, (i) => i + 1)
  registerEmbedder(db, 'e', 'old')
  expectFound(embed(all.slice(10)).slice(0, 10))
  expectFound(embed(all.slice(0, 10)))
  registerEmbedder(db, 'e', 'new')
  expectFound(embed(all).slice(0, 10))
})

test('where every word is common, the rarest brings the passages in', () => {
  const db = libraryOf(times(32_000, (i) => (i % 3 === 0 ? 'rent' : 'plain')))
  const found = matchTerms(db, 'words', ['plain', 'rent'], passageScope(db, null), 20)
  expect(found.map(({ id }) => id % 3)).toEqual(times(20, () => 1))
})

test('in a large library, an aside is searched for its rare words and not for its common ones', () => {
  const db = libraryOf(
    ['boiler', 'flue'],
    times(32_000, () => 'rent'),
  )
  const found = (aside) => {
    const query = { topic: 'boiler', subject: '', aside, language: 'english' }
    return [...keywordScores(db, query, passageScope(db, null)).keys()]
  }
  expect(found('rent')).toEqual([1])
  expect(found('flue')).toEqual([1, 2])
})
