import '@fontsource-variable/inter'
import '@fontsource-variable/source-serif-4'
import './ui/tokens.css'
import './ui/base.css'
import './ui/controls.css'
import './ui/overlays.css'
import { createRoot } from 'react-dom/client'
import { App } from './App'
import { startChats } from './chat/store'
import { startCommands } from './commands/commands'
import { loadPreferences } from './preferences'
import { startAgent } from './settings/agent'
import { followFolders, resumeImports } from './state/imports'
import { startLibrary } from './state/library'
import { startNotes } from './state/notes'
import { startStatus } from './state/status'
import { startTables } from './table/store'
import { startViewer } from './viewer/store'

startCommands()
startViewer()
await loadPreferences()

const root = document.getElementById('root')
if (root) createRoot(root).render(<App />)
startLibrary()
startChats()
startNotes()
startTables()
startStatus()
void startAgent()
void resumeImports()
followFolders()
