import { session, type Event, type WebContents, type WebPreferences } from 'electron'

/** The address that `task.serve` gives. */
const DEV_SERVER = /^http:\/\/localhost:(\d+)\//
const confined = new Set<string>()

/**
 * A preview runs code that an agent wrote. Whatever its element asks for, it gets no preload script
 * and so no bridge, and a session in memory that has no permissions and does not serve our page.
 */
export function admitPreview(event: Event, preferences: WebPreferences, address = ''): void {
  const port = DEV_SERVER.exec(address)?.[1]
  if (port === undefined) return event.preventDefault()

  delete preferences.preload
  Object.assign(preferences, {
    // Cookies do not go by port, so two tasks' servers would otherwise share them.
    partition: confinedPartition(`preview-${port}`),
    sandbox: true,
    contextIsolation: true,
    webSecurity: true,
    nodeIntegration: false,
    nodeIntegrationInSubFrames: false,
    nodeIntegrationInWorker: false,
    webviewTag: false,
    disableDialogs: true,
    spellcheck: false,
  } satisfies WebPreferences)
}

/** It stays on the server that it was opened on, and opens no window. */
export function confinePreview(guest: WebContents): void {
  let origin: string | undefined
  guest.once('did-start-navigation', ({ url }) => (origin = new URL(url).origin))
  function stay(event: Event & { url: string; isMainFrame: boolean }) {
    if (event.isMainFrame && URL.parse(event.url)?.origin !== origin) event.preventDefault()
  }
  guest.on('will-navigate', stay).on('will-redirect', stay)
  guest.setWindowOpenHandler(() => ({ action: 'deny' }))
}

function confinedPartition(name: string): string {
  if (confined.has(name)) return name
  confined.add(name)
  const own = session.fromPartition(name)
  own.setPermissionRequestHandler((_contents, _permission, answer) => answer(false))
  own.setPermissionCheckHandler(() => false)
  own.on('will-download', (event) => event.preventDefault())
  // The spelling checker would fetch its dictionaries from the network.
  own.setSpellCheckerLanguages([])
  own.setSpellCheckerEnabled(false)
  return name
}
