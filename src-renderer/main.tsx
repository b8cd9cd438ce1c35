import '@fontsource-variable/inter'
import '@fontsource-variable/source-serif-4'
import './ui/tokens.css'
import './ui/base.css'
import { createRoot } from 'react-dom/client'
import { App } from './App'
import { startChats } from './chat/store'
import { startLibrary } from './library/store'
import { startStatus } from './settings/store'
import { startTables } from './table/store'

const root = document.getElementById('root')
if (root) createRoot(root).render(<App />)

startLibrary()
startChats()
startTables()
startStatus()
