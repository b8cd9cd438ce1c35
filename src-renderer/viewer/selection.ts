import { referenceOf } from '../../src-main/contract/wording'
import { call } from '../core'
import { say } from '../preferences'
import { copy, report } from '../ui/Alerts'
import { useViewer } from './store'

/** The text that is selected in the open document. */
export function selectedText(): { text: string; range: Range } | null {
  const selection = getSelection()
  const range = selection?.rangeCount ? selection.getRangeAt(0) : null
  const text = String(selection).replace(/\s+/g, ' ').trim()
  return range && text && elementAt(range.startContainer)?.closest('.viewer-body') ? { text, range } : null
}

const elementAt = (node: Node) => (node instanceof Element ? node : node.parentElement)

async function referenceFor(range: Range): Promise<string> {
  const { view } = useViewer.getState()
  if (!view) return ''
  const start = elementAt(range.startContainer)
  const page = Number(start?.closest<HTMLElement>('[data-page-number]')?.dataset.pageNumber)
  if (page) {
    const pageLabel = view.pages[page - 1]?.label ?? null
    return referenceOf(
      { docId: view.docId, doc: view.doc, page, pageLabel, lines: [0, 0], quote: '', boxes: [], section: null },
      say,
    )
  }
  const line = [...(start?.closest('.sheet')?.querySelectorAll<HTMLElement>('[data-line]') ?? [])].find((element) =>
    range.intersectsNode(element),
  )
  const n = Number(line?.dataset.line)
  return n ? referenceOf(await call('library.span', { docId: view.docId, lines: [n, n] }), say) : view.doc
}

export function copyWithReference(): void {
  const selected = selectedText()
  if (selected) referenceFor(selected.range).then((reference) => copy(`“${selected.text}” (${reference})`), report)
}
