import { app, type Session, type WebContents } from 'electron'
import { mayLoad, ORIGIN } from './app-address'

function hardenSession(session: Session): void {
  // The spellchecker downloads dictionaries from Google as soon as a session exists.
  session.setSpellCheckerEnabled(false)
  if (process.platform !== 'darwin') session.setSpellCheckerLanguages([])
  session.setSpellCheckerDictionaryDownloadURL(`${ORIGIN}/no-dictionaries/`)
  session.webRequest.onBeforeRequest(({ url }, decide) => decide({ cancel: !mayLoad(url) }))
  session.setPermissionRequestHandler((_contents, _permission, decide) => decide(false))
  session.setPermissionCheckHandler(() => false)
  session.on('will-download', (event) => event.preventDefault())
}

function hardenContents(contents: WebContents): void {
  const deny = (event: { preventDefault(): void }) => event.preventDefault()
  contents
    .on('will-navigate', deny)
    .on('will-frame-navigate', deny)
    .on('will-redirect', deny)
    .on('will-attach-webview', deny)
  contents.setWindowOpenHandler(() => ({ action: 'deny' }))
  contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp')
}

/** Cuts Chromium off from the network. Must run before the app is ready. */
export function hardenApp(): void {
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND')
  app.commandLine.appendSwitch('no-proxy-server')
  app.on('session-created', hardenSession)
  app.on('web-contents-created', (_event, contents) => hardenContents(contents))
  app.once('ready', () => app.configureHostResolver({ secureDnsMode: 'off' }))
}
