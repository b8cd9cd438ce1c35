import type { FlowBlock } from '../../flow/flow'
import { type SourceCell, tableBlocks } from '../../flow/table'

/** A cell's right edge, and whether it is merged into the cell above it or the one to its left. */
export type CellShape = { right: number; joinsAbove?: boolean; joinsLeft?: boolean }
export type RowShape = { cells: CellShape[]; isHeader?: boolean }

/** Edges that are this close, in twentieths of a point, are one. */
const SAME_EDGE = 40

/** Gathers the text of DOC and RTF, where a table is only a run of paragraphs, and its columns only edges. */
export class Story {
  readonly #blocks: FlowBlock[] = []
  #rows: { shape: RowShape; cells: FlowBlock[][] }[] = []
  #cells: FlowBlock[][] = []
  #cell: FlowBlock[] = []

  add(blocks: readonly FlowBlock[], isInTable: boolean): void {
    if (!isInTable) this.#endTable()
    for (const block of blocks) (isInTable ? this.#cell : this.#blocks).push(block)
  }

  endCell(): void {
    this.#cells.push(this.#cell)
    this.#cell = []
  }

  endRow(shape: RowShape): void {
    this.#rows.push({ shape, cells: this.#cells })
    this.#cells = []
  }

  finish(): FlowBlock[] {
    this.#endTable()
    return this.#blocks
  }

  #endTable(): void {
    const edges = [...new Set(this.#rows.flatMap(({ shape }) => shape.cells.map(({ right }) => right)))]
      .sort((a, b) => a - b)
      .filter((edge, i, all) => i === 0 || edge - (all[i - 1] ?? 0) > SAME_EDGE)
    const rows = this.#rows.map(({ shape, cells }) => {
      const row: SourceCell[] = []
      let from = 0
      for (const [i, blocks] of cells.entries()) {
        const { right = 0, joinsAbove, joinsLeft } = shape.cells[i] ?? {}
        const across = Math.max(1, edges.findLastIndex((edge) => edge <= right) + 1 - from)
        const left = row.at(-1)
        if (joinsLeft && left && blocks.length === 0) left.across = (left.across ?? 1) + across
        else row.push({ blocks, across, continues: joinsAbove })
        from += across
      }
      return { cells: row, isHeader: shape.isHeader }
    })
    const unended = [...this.#cells.flat(), ...this.#cell]
    for (const block of [...(rows.length > 0 ? tableBlocks(rows) : []), ...unended]) this.#blocks.push(block)
    this.#rows = []
    this.#cells = []
    this.#cell = []
  }
}
