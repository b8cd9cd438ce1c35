/** What the menus, the shortcuts and the command palette can do. Keys are written as Electron's accelerators. */
const COMMANDS = {
  addFiles: { menu: 'File', label: 'Add files…', keys: 'CmdOrCtrl+O' },
  addFolder: { menu: 'File', label: 'Add a folder…', keys: 'CmdOrCtrl+Shift+O' },
  watchFolder: { menu: 'File', label: 'Watch a folder…' },
  importReferences: { menu: 'File', label: 'Import references…' },
  closeTab: { menu: 'File', label: 'Close document', keys: 'CmdOrCtrl+W' },
  settings: { menu: 'File', label: 'Settings…', keys: 'CmdOrCtrl+,' },
  find: { menu: 'Edit', label: 'Find in document', keys: 'CmdOrCtrl+F' },
  searchLibrary: { menu: 'Edit', label: 'Search the library', keys: 'CmdOrCtrl+Shift+F' },
  copyReference: { menu: 'Edit', label: 'Copy with reference', keys: 'CmdOrCtrl+Shift+C' },
  highlight: { menu: 'Edit', label: 'Highlight the selection', keys: 'CmdOrCtrl+Shift+H' },
  palette: { menu: 'View', label: 'Command palette…', keys: 'CmdOrCtrl+K' },
  showLibrary: { menu: 'View', label: 'Library', keys: 'CmdOrCtrl+1' },
  showChats: { menu: 'View', label: 'Chats', keys: 'CmdOrCtrl+2' },
  showNotes: { menu: 'View', label: 'Notes', keys: 'CmdOrCtrl+3' },
  zoomIn: { menu: 'View', label: 'Zoom in', keys: 'CmdOrCtrl+=' },
  zoomOut: { menu: 'View', label: 'Zoom out', keys: 'CmdOrCtrl+-' },
  fitWidth: { menu: 'View', label: 'Fit to width', keys: 'CmdOrCtrl+0' },
  back: { menu: 'Go', label: 'Back', keys: 'CmdOrCtrl+[' },
  forward: { menu: 'Go', label: 'Forward', keys: 'CmdOrCtrl+]' },
  nextCitation: { menu: 'Go', label: 'Next citation', keys: 'F8' },
  previousCitation: { menu: 'Go', label: 'Previous citation', keys: 'Shift+F8' },
  nextTab: { menu: 'Go', label: 'Next document', keys: 'Ctrl+Tab' },
  newChat: { menu: 'Chat', label: 'New chat', keys: 'CmdOrCtrl+N' },
  focusMessage: { menu: 'Chat', label: 'Ask a question', keys: 'CmdOrCtrl+L' },
  askAboutSelection: { menu: 'Chat', label: 'Ask about the selection', keys: 'CmdOrCtrl+E' },
  stop: { menu: 'Chat', label: 'Stop', keys: 'CmdOrCtrl+.' },
  exportMarkdown: { menu: 'Chat', label: 'Export as Markdown…' },
  exportDocx: { menu: 'Chat', label: 'Export as Word…' },
  exportPdf: { menu: 'Chat', label: 'Export as PDF…' },
} satisfies Record<string, { menu: string; label: string; keys?: string }>

export type CommandId = keyof typeof COMMANDS

export const commandList = Object.entries(COMMANDS).map(([id, command]) => ({
  keys: undefined,
  ...command,
  id: id as CommandId,
}))
