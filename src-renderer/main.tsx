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
import { followFolders, resumeImports } from './library/imports'
import { startLibrary } from './library/store'
import { loadPreferences } from './preferences'
import { startAgent } from './settings/agent'
import { startStatus } from './settings/store'
import { startTables } from './table/store'
import { startViewer } from './viewer/store'

startCommands()
startViewer()
await loadPreferences()

const root = document.getElementById('root')
if (root) createRoot(root).render(<App />)
startLibrary()
startChats()
startTables()
startStatus()
void startAgent()
void resumeImports()
followFolders()
