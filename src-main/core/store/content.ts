import type { Block, Box, DocumentView, Line, PageRecord } from '../../contract/document'
import type { Content, Document } from '../text/document/document'
import type { Place } from '../text/document/sections'
import { type Db, sql } from './connection'

type LineRow = { n: number; text: string; page: number | null; boxes: string; detail: string }
type BlockRow = Pick<Block, 'first' | 'last' | 'kind'> & { section: string | null; needs: string; detail: string }
type PackedBox = [page: number, x: number, y: number, width: number, height: number]

export type PlacedBlock = Block & Pick<Place, 'section' | 'needs'>

const packBoxes = (boxes: readonly Box[]) =>
  JSON.stringify(boxes.map((b): PackedBox => [b.page, b.x, b.y, b.width, b.height]))
const unpackBoxes = (json: string): Box[] =>
  (JSON.parse(json) as PackedBox[]).map(([page, x, y, width, height]) => ({ page, x, y, width, height }))

export function insertContent(db: Db, doc: string, document: Document, places: readonly Place[]): void {
  const insertPage = sql(db, 'INSERT INTO pages VALUES (?, ?, ?, ?)')
  const insertBlock = sql(db, 'INSERT INTO blocks VALUES (?, ?, ?, ?, ?, ?, ?)')
  const insertLine = sql(db, 'INSERT INTO lines VALUES (?, ?, ?, ?, ?, ?)')
  for (const { page, label, read } of document.pages) insertPage.run(doc, page, label, read)
  for (const [i, { first, last, kind, ...detail }] of document.blocks.entries()) {
    insertBlock.run(
      doc,
      first,
      last,
      kind,
      places[i]?.section ?? null,
      JSON.stringify(places[i]?.needs ?? []),
      JSON.stringify(detail),
    )
  }
  for (const { n, text, page, boxes, ...detail } of document.lines) {
    insertLine.run(doc, n, text, page, packBoxes(boxes), JSON.stringify(detail))
  }
}

export function getLines(db: Db, doc: string, first = 1, last = Number.MAX_SAFE_INTEGER): Line[] {
  return sql<LineRow>(
    db,
    'SELECT n, text, page, boxes, detail FROM lines WHERE doc = ? AND n BETWEEN ? AND ? ORDER BY n',
  )
    .all(doc, first, last)
    .map(({ boxes, detail, ...line }) => ({ ...line, boxes: unpackBoxes(boxes), ...JSON.parse(detail) }))
}

/** The blocks that hold any of these lines. */
export function getBlocks(db: Db, doc: string, first = 1, last = Number.MAX_SAFE_INTEGER): PlacedBlock[] {
  return sql<BlockRow>(
    db,
    `SELECT first, last, kind, section, needs, detail FROM blocks
     WHERE doc = @doc AND first <= @last
       AND first >= coalesce((SELECT max(first) FROM blocks WHERE doc = @doc AND first <= @first), 1)
     ORDER BY first`,
  )
    .all({ doc, first, last })
    .map(({ needs, detail, ...block }) => ({ ...block, needs: JSON.parse(needs), ...JSON.parse(detail) }))
}

export const getContent = (db: Db, doc: string): Content => ({
  blocks: getBlocks(db, doc).map(({ section: _section, needs: _needs, ...block }) => block),
  lines: getLines(db, doc),
})

export const getPageLabel = (db: Db, doc: string, page: number) =>
  sql<string | null>(db, 'SELECT label FROM pages WHERE doc = ? AND page = ?').pluck().get(doc, page) ?? null

/** The first block of a clause or an attachment that is more than its heading. It may be in a part of it. */
export const findClause = (db: Db, doc: string, section: string) =>
  sql<Pick<Block, 'first' | 'last'>>(
    db,
    `SELECT first, last FROM blocks WHERE doc = @doc AND kind NOT IN ('heading', 'furniture')
       AND substr(section, 1, length(@section)) = @section
       AND substr(section, length(@section) + 1, 1) IN ('', '.', ',', '(', '（') ORDER BY first`,
  ).get({ doc, section }) ?? null

/** The pages that go by a name: its position, its printed label, or "last". */
export const pagesCalled = (db: Db, doc: string, name: string) =>
  sql<number>(
    db,
    `SELECT page FROM pages WHERE doc = @doc
       AND (label = @name OR page = iif(@name = 'last', (SELECT max(page) FROM pages WHERE doc = @doc), @name + 0))`,
  )
    .pluck()
    .all({ doc, name })

export const getPages = (db: Db, doc: string) =>
  sql<PageRecord>(db, 'SELECT page, label, read FROM pages WHERE doc = ? ORDER BY page').all(doc)

export const getOutline = (db: Db, doc: string) =>
  sql<{ first: number; level: number | null }>(
    db,
    "SELECT first, detail ->> 'level' AS level FROM blocks WHERE doc = ? AND kind = 'heading' ORDER BY first",
  )
    .all(doc)
    .flatMap(({ first, level }) => getLines(db, doc, first, first).map((line) => ({ level: level ?? 1, line })))

/** For pages with no text, `last` is before `first`. */
export const linesOnPages = (db: Db, doc: string, from: number, to: number) =>
  sql(
    db,
    'SELECT coalesce(min(n), 1) AS first, coalesce(max(n), 0) AS last FROM lines WHERE doc = ? AND page BETWEEN ? AND ?',
  ).get(doc, from, to) as { first: number; last: number }

export type PageLines = { page: number; first: number; last: number }

export const linesOfEachPage = (db: Db, doc: string) =>
  sql<PageLines>(
    db,
    'SELECT page, min(n) AS first, max(n) AS last FROM lines WHERE doc = ? AND page IS NOT NULL GROUP BY page ORDER BY page',
  ).all(doc)

export const countAsides = (db: Db, doc: string) =>
  sql<DocumentView['asides'][number]>(
    db,
    `SELECT value ->> 'state' AS state, count(*) AS count FROM lines, json_each(detail, '$.asides')
       WHERE doc = @doc AND instr(detail, '"asides"') GROUP BY 1
     UNION ALL SELECT 'comment', count(*) FROM blocks WHERE doc = @doc AND detail ->> 'isComment' GROUP BY 1`,
  ).all({ doc })

export const getFurniture = (db: Db, doc: string) =>
  sql<{ page: number; text: string }>(
    db,
    `SELECT page, text FROM blocks b JOIN lines l ON l.doc = b.doc AND n BETWEEN first AND last
     WHERE b.doc = ? AND kind = 'furniture' AND page IS NOT NULL`,
  ).all(doc)

/** Text that OCR read is in no text layer. */
export const getRecognisedLines = (db: Db, doc: string) =>
  sql<number>(
    db,
    `SELECT n FROM lines WHERE doc = @doc
       AND (instr(detail, '"isFromPicture":true') OR page IN (SELECT page FROM pages WHERE doc = @doc AND read = 'ocr'))`,
  )
    .pluck()
    .all({ doc })
    .flatMap((n) => getLines(db, doc, n, n))
