// With no arguments, opens the app. With any, runs the command line, which needs no display and no Electron.
import { buildCore, buildWindow, cli, fetchModels, install, node, root, run, say, stockElectron } from './steps.mjs'

const args = process.argv.slice(2)

install()
buildCore()
fetchModels()

// npm runs scripts in the project's folder, but the user's paths are relative to where they typed.
if (args.length > 0) process.exit(node([cli, ...args], { cwd: process.env.INIT_CWD, stdio: 'inherit' }))

buildWindow()
say('starting the app (the first time, this downloads Electron)')
const electron = stockElectron()
if (!electron) {
  say('Electron could not be downloaded. Check the connection, or set ELECTRON_OVERRIDE_DIST_PATH to a copy of it.')
  say('The command line works without it: npm start -- --help')
  process.exit(1)
}
// Editors built on Electron leave this set in their terminals, and it would start the app as plain Node.
const { ELECTRON_RUN_AS_NODE: _unset, ...env } = process.env
// Chromium refuses to run as root with its sandbox on.
process.exit(run(electron, [...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), root], { stdio: 'inherit', env }))
