import { app, protocol, session, shell } from 'electron'
import { admitPreview, confinePreview } from './preview/confine'

export const SCHEME = 'wavedeck'
export const PAGE_URL = `${SCHEME}://app/`

/** A terminal has to copy and paste. */
const PERMISSIONS = ['clipboard-read', 'clipboard-sanitized-write']

export function isOurPage(url: string | undefined): boolean {
  return url?.startsWith(PAGE_URL) ?? false
}

/** Must run before the app is ready. */
export function lockDown(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ])
  app.on('web-contents-created', (_event, contents) => {
    if (contents.getType() === 'webview') return confinePreview(contents)
    contents.on('will-navigate', (event) => event.url !== PAGE_URL && event.preventDefault())
    contents.on('will-attach-webview', (event, preferences, { src }) =>
      admitPreview(event, preferences, src),
    )
    contents.setWindowOpenHandler(({ url }) => {
      // Agents print the links. Any other scheme could start a program.
      if (/^https?:\/\//i.test(url)) void shell.openExternal(url).catch(() => undefined)
      return { action: 'deny' }
    })
  })
}

/** The page may use the clipboard, and nothing else may do anything. */
export function limitPermissions(): void {
  const { defaultSession } = session
  defaultSession.setPermissionRequestHandler((contents, permission, answer) => {
    answer(PERMISSIONS.includes(permission) && isOurPage(contents.getURL()))
  })
  defaultSession.setPermissionCheckHandler(
    (contents, permission) => PERMISSIONS.includes(permission) && isOurPage(contents?.getURL()),
  )
  // The spelling checker would fetch its dictionaries from the network.
  defaultSession.setSpellCheckerLanguages([])
  defaultSession.setSpellCheckerEnabled(false)
}
