import { writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { app, type BrowserWindow, clipboard, dialog, nativeTheme, shell } from 'electron'
import { PinciteError, reasonOf } from '../contract/errors'
import type { Call } from '../contract/methods'
import { notice } from '../contract/notice'
import type { ShellEvent, ShellReplies, ShellRequest } from '../contract/shell'
import { type Locale, translate } from '../contract/translate'
import { formatNotice } from '../contract/words'
import { log, logPath } from '../core/base/log'
import type { Consent } from './exposure'
import { fileNameFor } from './file-name'
import type { Gate } from './gate'
import { setMenu } from './menu'
import { printToPdf } from './print'
import type { Remembered } from './remembered'
import { sendToWindow } from './window'

type Parts = { window: BrowserWindow; gate: Gate; remembered: Remembered; call: Call; home: string }

const systemLanguage = (): Locale => (app.getLocale().startsWith('zh') ? 'zh' : 'en')

/** The desktop's side of the window: dialogs, the clipboard, menus and preferences. */
export class Shell {
  readonly #parts: Parts
  readonly #started = Promise.withResolvers<void>()
  #menuLanguage: Locale | undefined

  constructor(parts: Parts) {
    this.#parts = parts
    this.#applyPreferences()
  }

  /** Hands the page files that were opened with Pincite, as soon as it can take them. */
  async open(paths: readonly string[]): Promise<void> {
    await this.#started.promise
    if (paths.length > 0) this.#send({ type: 'opened', paths: this.#parts.gate.admit(paths) })
  }

  /** Cancel is the default, so that a stray Enter agrees to nothing. */
  async confirm({ question, detail, action }: Consent): Promise<boolean> {
    const locale = this.#language()
    const { response } = await dialog.showMessageBox(this.#parts.window, {
      type: 'warning',
      message: formatNotice(locale, question),
      detail: formatNotice(locale, detail),
      buttons: [translate(locale, action), translate(locale, 'Cancel')],
      defaultId: 1,
      cancelId: 1,
      noLink: true,
    })
    return response === 0
  }

  async answer(request: ShellRequest): Promise<ShellReplies[keyof ShellReplies]> {
    const { window, gate, remembered, call, home } = this.#parts
    switch (request.action) {
      case 'pick': {
        const { filePaths } = await dialog.showOpenDialog(window, {
          defaultPath: this.#lastFolder(),
          properties:
            request.kind === 'folder' ? ['openDirectory', 'createDirectory'] : ['openFile', 'multiSelections'],
        })
        if (filePaths[0]) remembered.update({ folder: dirname(filePaths[0]) })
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
      case 'revealLog':
        log(
          home,
          JSON.stringify({
            pincite: app.getVersion(),
            electron: process.versions.electron,
            system: `${process.platform}-${process.arch}`,
          }),
        )
        shell.showItemInFolder(logPath(home))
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

  async #save({ kind, name, content, isPrinted }: Extract<ShellRequest, { action: 'save' }>): Promise<void> {
    const { window, remembered } = this.#parts
    const { filePath } = await dialog.showSaveDialog(window, {
      defaultPath: join(this.#lastFolder(), fileNameFor(name, kind)),
      filters: [{ name: kind.toUpperCase(), extensions: [kind] }],
    })
    if (!filePath) return
    remembered.update({ folder: dirname(filePath) })
    await writeFile(filePath, isPrinted ? await printToPdf(content, window.webContents.session) : content).catch(
      (error) => {
        throw new PinciteError('file_denied', notice('export.notWritten', { reason: reasonOf(error) }))
      },
    )
  }

  /** With no folder given, Electron opens every dialog in Downloads. */
  #lastFolder(): string {
    return this.#parts.remembered.state.folder ?? app.getPath('documents')
  }

  #language(): Locale {
    return this.#parts.remembered.state.preferences.language ?? systemLanguage()
  }

  #send(event: ShellEvent): void {
    sendToWindow(this.#parts.window, { type: 'broadcast', event })
  }

  #applyPreferences(): void {
    const language = this.#language()
    nativeTheme.themeSource = this.#parts.remembered.state.preferences.theme
    if (language !== this.#menuLanguage) setMenu(language, (command) => this.#send({ type: 'command', command }))
    this.#menuLanguage = language
  }
}
