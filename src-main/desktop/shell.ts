import { writeFile } from 'node:fs/promises'
import { app, type BrowserWindow, clipboard, dialog, nativeTheme, shell } from 'electron'
import { PinciteError, toProblem } from '../contract/errors'
import type { Call } from '../contract/methods'
import type { ShellEvent, ShellReplies, ShellRequest } from '../contract/shell'
import type { Language } from '../contract/translate'
import { fileNameFor } from './file-name'
import type { Gate } from './gate'
import { setMenu } from './menu'
import { printToPdf } from './print'
import type { Remembered } from './remembered'
import { sendToWindow } from './window'

type Parts = { window: BrowserWindow; gate: Gate; remembered: Remembered; call: Call; home: string }

const systemLanguage = (): Language => (app.getLocale().startsWith('zh') ? 'zh' : 'en')

/** The desktop's side of the window: dialogs, the clipboard, menus and preferences. */
export class Shell {
  readonly #parts: Parts
  readonly #started = Promise.withResolvers<void>()
  #menuLanguage: Language | undefined

  constructor(parts: Parts) {
    this.#parts = parts
    this.#applyPreferences()
  }

  /** Hands the page files that were opened with Pincite, as soon as it can take them. */
  async open(paths: readonly string[]): Promise<void> {
    await this.#started.promise
    if (paths.length > 0) this.#send({ type: 'opened', paths: this.#parts.gate.admit(paths) })
  }

  async answer(request: ShellRequest): Promise<ShellReplies[keyof ShellReplies]> {
    const { window, gate, remembered, call, home } = this.#parts
    switch (request.action) {
      case 'pick': {
        const { filePaths } = await dialog.showOpenDialog(window, {
          properties:
            request.kind === 'folder' ? ['openDirectory', 'createDirectory'] : ['openFile', 'multiSelections'],
        })
        return gate.admit(filePaths)
      }
      case 'save':
        await this.#save(request)
        return null
      case 'reveal':
        shell.showItemInFolder(
          request.docId === null ? home : (await call('library.original', { doc: request.docId })).path,
        )
        return null
      case 'copy':
        await clipboard.writeText(request.text)
        return null
      case 'start':
        this.#started.resolve()
        return { preferences: remembered.state.preferences, systemLanguage: systemLanguage() }
      case 'prefer':
        remembered.update({ preferences: request.preferences })
        this.#applyPreferences()
        return null
    }
  }

  async #save({ kind, name, content }: Extract<ShellRequest, { action: 'save' }>): Promise<void> {
    const { window } = this.#parts
    const { filePath } = await dialog.showSaveDialog(window, {
      defaultPath: fileNameFor(name, kind),
      filters: [{ name: kind.toUpperCase(), extensions: [kind] }],
    })
    if (!filePath) return
    await writeFile(filePath, kind === 'pdf' ? await printToPdf(content, window.webContents.session) : content).catch(
      (error) => {
        throw new PinciteError('file_denied', `The file could not be written (${toProblem(error).message}).`)
      },
    )
  }

  #send(event: ShellEvent): void {
    sendToWindow(this.#parts.window, { type: 'broadcast', event })
  }

  #applyPreferences(): void {
    const { theme, language: chosen } = this.#parts.remembered.state.preferences
    const language = chosen ?? systemLanguage()
    nativeTheme.themeSource = theme
    if (language !== this.#menuLanguage) setMenu(language, (command) => this.#send({ type: 'command', command }))
    this.#menuLanguage = language
  }
}
