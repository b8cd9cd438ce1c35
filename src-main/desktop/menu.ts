import { Menu, type MenuItemConstructorOptions } from 'electron'
import { type CommandId, commandList } from '../contract/commands'
import { type Locale, translate } from '../contract/translate'
import { installCommand, offersCommand } from './install-command'

type Item = MenuItemConstructorOptions

const IS_MAC = process.platform === 'darwin'
const SEPARATOR: Item = { type: 'separator' }

export function setMenu(language: Locale, run: (command: CommandId) => void): void {
  const role = (name: Item['role'], label: string): Item => ({ role: name, label: translate(language, label) })
  const menu = (name: string, before: Item[] = [], after: Item[] = []): Item => {
    // The page handles the keys itself, so that they work the same on every system.
    const commands = commandList
      .filter((command) => command.menu === name)
      .map(({ id, label, keys }) => ({
        id,
        label: translate(language, label),
        accelerator: keys,
        registerAccelerator: false,
        click: () => run(id),
      }))
    return { label: translate(language, name), submenu: [...before, ...commands, ...after] }
  }
  const editing = [
    role('undo', 'Undo'),
    role('redo', 'Redo'),
    SEPARATOR,
    role('cut', 'Cut'),
    role('copy', 'Copy'),
    role('paste', 'Paste'),
    role('selectAll', 'Select all'),
    SEPARATOR,
  ]
  const installing: Item[] = offersCommand()
    ? [{ label: translate(language, 'Install the pincite command'), click: () => void installCommand(language) }]
    : []
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(IS_MAC ? [{ role: 'appMenu' } as const] : []),
      menu('File', [], [...installing, ...(IS_MAC ? [] : [SEPARATOR, role('quit', 'Quit')])]),
      menu('Edit', editing),
      menu('View', [], [SEPARATOR, role('togglefullscreen', 'Full screen')]),
      menu('Go'),
      menu('Chat'),
      ...(IS_MAC ? [role('windowMenu', 'Window')] : []),
    ]),
  )
}
