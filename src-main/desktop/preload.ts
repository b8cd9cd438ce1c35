import { contextBridge, ipcRenderer, webUtils } from 'electron'
import type { Bridge } from '../contract/wire'
import { CHANNELS } from './channels'

const bridge: Bridge<File> = {
  send: (message) => ipcRenderer.send(CHANNELS.toCore, message),
  listen: (listener) => void ipcRenderer.on(CHANNELS.fromCore, (_event, message) => listener(message)),
  // A `File` made by a script has no path, so only a real drop can yield one.
  admitDropped: (files) =>
    ipcRenderer.invoke(CHANNELS.admit, files.map((file) => webUtils.getPathForFile(file)).filter(Boolean)),
  shell: (request) => ipcRenderer.invoke(CHANNELS.shell, request),
}

contextBridge.exposeInMainWorld('pincite', bridge)
