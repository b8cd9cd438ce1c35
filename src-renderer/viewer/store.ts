import { create } from 'zustand'
import type { Citation, DocumentView, Span } from '../../src-main/contract/document'
import type { Listed } from '../../src-main/contract/library'
import type { Place } from '../../src-main/contract/shell'
import { call } from '../core'
import { prefer, usePreferences } from '../preferences'
import { onDeparture, useLibrary } from '../state/library'
import { report } from '../ui/Alerts'

const PLACES_KEPT = 500

type Highlight = Pick<Span, 'lines' | 'boxes'> & { column?: number }
/** Where to scroll. It is a new object for each request, so that a second click on one citation scrolls back to it. */
export type Target = { place: Place | undefined } | Highlight
export type Zoom = 1 | -1 | 'page-width' | 'page-fit'
type Visit = { docId: string; place: Place | undefined; highlight: Highlight | null }

type Viewer = {
  view: DocumentView | null
  highlight: Highlight | null
  target: Target
  /** The citation that the highlight belongs to. */
  followed: Span | null
  isLost: boolean
  back: Visit[]
  forward: Visit[]
  finding: boolean
  navigator: 'outline' | 'pages' | null
  showsText: boolean
  /** Set by whichever view is open. */
  zoom: ((zoom: Zoom) => void) | null
  widthOfPage: ((page: number) => number) | null
}

const NOTHING_OPEN = { view: null, highlight: null, followed: null, isLost: false }

export const useViewer = create<Viewer>(() => ({
  ...NOTHING_OPEN,
  target: { place: undefined },
  back: [],
  forward: [],
  finding: false,
  navigator: null,
  showsText: false,
  zoom: null,
  widthOfPage: null,
}))

const placeIn = (docId: string) => usePreferences.getState().places[docId]

export function rememberPlace(docId: string, place: Place): void {
  const others = Object.entries(usePreferences.getState().places).filter(([id]) => id !== docId)
  prefer({ places: { ...Object.fromEntries(others.slice(1 - PLACES_KEPT)), [docId]: place } })
}

function here(): Visit[] {
  const { view, highlight } = useViewer.getState()
  return view ? [{ docId: view.docId, place: placeIn(view.docId), highlight }] : []
}

let latestRequest = 0
/** The tab that was opened for a glance, which the next glance takes over. */
let glancedAt: string | null = null

type Showing = { isStale?: boolean; isGlance?: boolean }

/** Opens a document in its tab. `arrive` gives the rest of the new state. */
async function show(
  docId: string,
  arrive: () => Partial<Viewer> | Promise<Partial<Viewer>>,
  { isStale, isGlance }: Showing = {},
): Promise<void> {
  const request = ++latestRequest
  const open = useViewer.getState().view
  const view = open?.docId === docId && open.current && !isStale ? open : await call('library.view', { docId })
  const state = await arrive()
  if (request !== latestRequest) return
  useViewer.setState({ ...NOTHING_OPEN, view, target: { place: placeIn(docId) }, ...state })
  const tabs = usePreferences.getState().tabs.filter((id) => !isGlance || id !== glancedAt)
  if (isGlance) glancedAt = tabs.includes(docId) ? null : docId
  else if (glancedAt === docId) glancedAt = null
  prefer({ tabs: [...new Set([...tabs, docId])], activeTab: docId })
}

const leaving = () => ({ back: [...useViewer.getState().back, ...here()], forward: [] })

export const openDocument = (docId: string) => void show(docId, () => ({})).catch(report)

export function reloadDocument(docId: string): void {
  if (useViewer.getState().view?.docId === docId) show(docId, () => ({}), { isStale: true }).catch(report)
}

function showSpan(span: Span | Citation, showing?: Showing): void {
  show(
    span.docId,
    async () => {
      // Boxes belong to the file's bytes, which never change. Line numbers belong to one reading of them.
      const lines =
        (await call('library.locate', span)) ?? (span.boxes.length > 0 ? ([0, 0] as [number, number]) : null)
      const cell = 'cell' in span ? span.cell : undefined
      const highlight = lines && { lines, boxes: cell?.box ? [cell.box] : span.boxes, column: cell?.column }
      return { ...leaving(), highlight, followed: span, isLost: !highlight, ...(highlight && { target: highlight }) }
    },
    showing,
  ).catch(report)
}

export const openSpan = (span: Span | Citation) => showSpan(span)

/** For going through many documents in turn, which would otherwise leave a tab for each. */
export function glanceAt(docId: string, span: Span | undefined): void {
  if (span) showSpan(span, { isGlance: true })
  else show(docId, () => ({}), { isGlance: true }).catch(report)
}

/** Goes to a highlight without marking its whole lines over it. */
export const openPlace = (docId: string, target: Target) =>
  void show(docId, () => ({ ...leaving(), target })).catch(report)

export const openLines = (docId: string, lines: Span['lines']) =>
  void call('library.span', { docId, lines }).then(openSpan, report)

/** Moves within the open document, in a way that Back can undo. */
export const jumpTo = (target: Target) => useViewer.setState({ ...leaving(), target })

export function retrace(way: 'back' | 'forward'): void {
  const state = useViewer.getState()
  const other = way === 'back' ? 'forward' : 'back'
  const visit = state[way].at(-1)
  if (!visit) return
  const moved = { [way]: state[way].slice(0, -1), [other]: [...state[other], ...here()] }
  show(visit.docId, () => ({ ...moved, highlight: visit.highlight, target: { place: visit.place } })).catch(report)
}

export function closeTab(docId: string | undefined): void {
  const { tabs } = usePreferences.getState()
  const rest = tabs.filter((id) => id !== docId)
  prefer({ tabs: rest })
  if (useViewer.getState().view?.docId !== docId) return
  const neighbour = rest[Math.min(tabs.indexOf(docId ?? ''), rest.length - 1)]
  useViewer.setState(NOTHING_OPEN)
  if (neighbour) openDocument(neighbour)
}

export function nextTab(): void {
  const { tabs, activeTab } = usePreferences.getState()
  const next = tabs[(tabs.indexOf(activeTab ?? '') + 1) % tabs.length]
  if (next) openDocument(next)
}

/** The tab of a file that has changed goes on with its new version, at the same place. The others close. */
async function replaceTabs(gone: readonly string[]): Promise<void> {
  const latest = await call('library.successors', { docIds: [...gone] })
  const present = new Set(useLibrary.getState().documents?.map(({ docId }) => docId))
  const open = useViewer.getState().view?.docId
  for (const docId of gone.toSorted((a, b) => Number(a === open) - Number(b === open))) {
    const heir = latest[docId] ?? docId
    const place = placeIn(docId)
    if (!present.has(heir)) {
      closeTab(docId)
      continue
    }
    const { tabs, activeTab } = usePreferences.getState()
    const moved = (id: string) => (id === docId ? heir : id)
    prefer({ tabs: [...new Set(tabs.map(moved))], activeTab: activeTab && moved(activeTab) })
    if (place) rememberPlace(heir, place)
    if (docId === open) openDocument(heir)
  }
}

async function reopenTabs(documents: readonly Listed[]): Promise<void> {
  const present = new Set(documents.map(({ docId }) => docId))
  const gone = usePreferences.getState().tabs.filter((docId) => !present.has(docId))
  if (gone.length > 0) await replaceTabs(gone)
  const { tabs, activeTab } = usePreferences.getState()
  const first = [activeTab, ...tabs].find((id) => id && tabs.includes(id))
  if (first && !useViewer.getState().view) openDocument(first)
}

/** Closes everything, for a library that has been erased or replaced. */
export function closeAllTabs(): void {
  prefer({ tabs: [], activeTab: null, places: {} })
  useViewer.setState({ ...NOTHING_OPEN, back: [], forward: [] })
}

/** Reopens the tabs of last time, and keeps them in step with the library. */
export function startViewer(): void {
  useLibrary.subscribe(({ documents, justAdded }, before) => {
    const { view } = useViewer.getState()
    if (justAdded && justAdded !== before.justAdded && !view) openDocument(justAdded)
    if (!documents || documents === before.documents) return
    if (!before.documents) reopenTabs(documents).catch(report)
    // Its file may have been renamed.
    const name = documents.find(({ docId }) => docId === view?.docId)?.doc
    if (view && name && name !== view.doc) useViewer.setState({ view: { ...view, doc: name } })
  })
  onDeparture((hasLeft) => {
    const stays = ({ docId }: Visit) => !hasLeft(docId)
    useViewer.setState(({ back, forward }) => ({ back: back.filter(stays), forward: forward.filter(stays) }))
    const gone = usePreferences.getState().tabs.filter(hasLeft)
    if (gone.length > 0) replaceTabs(gone).catch(report)
  })
}
