import type { Block } from '../../contract/document'

/** Headings, column names and lead-ins arrange a text, and assert nothing unless they hold a figure. */
export function onlyArranges(block: Block, n: number, text: string): boolean {
  if (block.kind === 'furniture' || (block.kind === 'table' && block.hasHeader && n === block.first)) return true
  const isLabel = block.kind === 'heading' || (n === block.last && /[:：]$/.test(text))
  return isLabel && !/\d/.test(text.replace(/^[\d.]+ |\b(?:FY ?)?(?:19|20)\d\d\b/g, ''))
}
