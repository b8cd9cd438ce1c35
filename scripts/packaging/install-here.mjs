import { mkdtempSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { orExit, run } from '../steps.mjs'

const asRoot = (program, ...args) =>
  orExit(process.getuid() === 0 ? run(program, args) : run('sudo', [program, ...args]))

/** For each system: the installer's kind and the end of its name, and what installs it as a user would. */
export const INSTALLERS = {
  linux: {
    kind: 'deb',
    ending: 'linux-amd64.deb',
    install(file) {
      asRoot('apt-get', 'install', '-y', '-qq', '--reinstall', '--no-install-recommends', file)
      return {
        app: '/usr/lib/pincite/pincite-app',
        command: '/usr/bin/pincite',
        resources: '/usr/lib/pincite/resources',
        uninstall: () => asRoot('apt-get', 'purge', '-y', '-qq', 'pincite'),
      }
    },
  },
  darwin: {
    kind: 'dmg',
    ending: `mac-${process.arch}.dmg`,
    install(file) {
      const folder = mkdtempSync(join(tmpdir(), 'pincite-'))
      const volume = join(folder, 'volume')
      const bundle = join(folder, 'Pincite.app')
      orExit(run('hdiutil', ['attach', '-nobrowse', '-mountpoint', volume, file]))
      orExit(run('ditto', [join(volume, 'Pincite.app'), bundle]))
      orExit(run('hdiutil', ['detach', volume]))
      const resources = join(bundle, 'Contents', 'Resources')
      return {
        app: join(bundle, 'Contents', 'MacOS', 'Pincite'),
        command: join(resources, 'bin', 'pincite'),
        resources,
        uninstall: () => orExit(run('rm', ['-rf', folder])),
      }
    },
  },
  win32: {
    kind: 'nsis',
    ending: 'win-x64.exe',
    install(file) {
      orExit(run(file, ['/S']))
      const folder = join(process.env.LOCALAPPDATA, 'Programs', 'pincite')
      return {
        app: join(folder, 'Pincite.exe'),
        command: join(folder, 'resources', 'bin', 'pincite.cmd'),
        resources: join(folder, 'resources'),
        uninstall: () => orExit(run(join(folder, 'Uninstall Pincite.exe'), ['/S'])),
      }
    },
  },
}
