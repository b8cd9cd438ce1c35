import type { Notice } from '../../../contract/notice'
import type { FlowBlock } from '../flow/flow'
import type { RunsOf } from './workbook'

/** What a workbook shows besides its values, which SheetJS does not read. */
export type Looks = {
  runsOf: RunsOf
  /** A sheet's text boxes and pictures. */
  drawingsOf(sheet: string): FlowBlock[]
  warnings?: Notice[]
}

export const NO_LOOKS: Looks = { runsOf: () => undefined, drawingsOf: () => [] }
