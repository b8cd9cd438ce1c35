import { type CommandId, commandList } from '../../src-main/contract/commands'
import { exportChat, stepCitation } from '../chat/actions'
import { askAboutSelection } from '../chat/ask-about-selection'
import { newChat, pendingHere, useChats } from '../chat/store'
import { onBroadcast } from '../core'
import { focusOn, show } from '../layout'
import { importReferences } from '../library/references'
import { highlightSelection } from '../notes/actions'
import { importPaths, pickAndImport, watchFolder } from '../state/imports'
import { copyWithReference } from '../viewer/selection'
import { closeTab, nextTab, openDocument, retrace, useViewer } from '../viewer/store'

export const IS_MAC = navigator.platform.startsWith('Mac')

function toMessageBox(): void {
  show({ tool: 'ask' })
  focusOn('message')
}

export const ACTIONS: Record<CommandId, () => unknown> = {
  addFiles: () => pickAndImport('files'),
  addFolder: () => pickAndImport('folder'),
  watchFolder,
  closeTab: () => closeTab(useViewer.getState().view?.docId),
  settings: () => show({ settings: 'models' }),
  find() {
    useViewer.setState({ finding: true })
    focusOn('find')
  },
  searchLibrary() {
    show({ side: 'search', isWide: false })
    focusOn('library-search')
  },
  copyReference: copyWithReference,
  palette: () => show({ palette: true }),
  showLibrary() {
    show({ side: 'library', isWide: false })
    focusOn('library-filter')
  },
  showChats() {
    show({ side: 'chats', isWide: false })
    focusOn('chat-search')
  },
  showNotes() {
    show({ side: 'notes', isWide: false })
    focusOn('note-search')
  },
  highlight: () => highlightSelection('yellow'),
  importReferences,
  zoomIn: () => useViewer.getState().zoom?.(1),
  zoomOut: () => useViewer.getState().zoom?.(-1),
  fitWidth: () => useViewer.getState().zoom?.('page-width'),
  back: () => retrace('back'),
  forward: () => retrace('forward'),
  nextCitation: () => stepCitation(1),
  previousCitation: () => stepCitation(-1),
  nextTab,
  newChat() {
    newChat()
    toMessageBox()
  },
  focusMessage: toMessageBox,
  askAboutSelection,
  stop: () => pendingHere(useChats.getState())?.stop(),
  exportMarkdown: () => exportChat('md'),
  exportDocx: () => exportChat('docx'),
  exportPdf: () => exportChat('pdf'),
}

function isPressed(keys: string, { key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): boolean {
  const parts = keys.replace('CmdOrCtrl', IS_MAC ? 'Cmd' : 'Ctrl').split('+')
  const isKey = parts.at(-1)?.toLowerCase() === key.replace('+', '=').toLowerCase()
  // Some keyboards need Shift for a digit or a sign.
  const isShiftRight = parts.includes('Shift') === shiftKey || /^[^a-z]$/i.test(key)
  return isKey && isShiftRight && !altKey && parts.includes('Ctrl') === ctrlKey && parts.includes('Cmd') === metaKey
}

export function startCommands(): void {
  window.addEventListener('keydown', (event) => {
    const command = commandList.find(({ keys }) => keys && isPressed(keys, event))
    if (!command || event.isComposing || document.querySelector('[role=dialog]')) return
    event.preventDefault()
    ACTIONS[command.id]()
  })
  onBroadcast((event) => {
    if (event.type === 'command') ACTIONS[event.command]()
    if (event.type === 'opened') void importPaths(event.paths).then((docId) => docId && openDocument(docId))
  })
}
