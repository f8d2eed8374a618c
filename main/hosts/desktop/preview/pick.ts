import { webContents, type WebContents } from 'electron'
import { msg } from '#contract/message'
import { pickedElementSchema, type ElementPick } from '#contract/preview'
import picker from '../../../../resources/preview/picker.js?raw'
import { refusal } from '../../../system/problem'

/** Any number but 0, which is the page's own world, and 999, which is that of preload scripts. */
const WORLD = 1
/** In pixels. A screenshot of this size stays below the limit for an image in a message. */
const MAX_SIDE = 1280

/** Null if the user gives up, or the page goes away first. */
export async function pickElement(): Promise<ElementPick | null> {
  const guest = findPreview()
  if (!guest) throw refusal(msg('preview.closed'))
  let giveUp = () => {}
  const gone = new Promise<null>((resolve) => (giveUp = () => resolve(null)))
  guest.on('did-navigate', giveUp).on('destroyed', giveUp).on('render-process-gone', giveUp)
  try {
    const element = pickedElementSchema
      .nullable()
      .parse(await Promise.race([runIn(guest, picker), gone]))
    if (!element) return null
    const image = await guest.capturePage()
    const { width, height } = image.getSize()
    const scale = Math.min(1, MAX_SIDE / Math.max(width, height))
    const png = image.resize({ width: Math.round(width * scale) }).toPNG()
    cancelPick()
    return { element, screenshot: { type: 'image/png', base64: png.toString('base64') } }
  } finally {
    guest.off('did-navigate', giveUp).off('destroyed', giveUp).off('render-process-gone', giveUp)
  }
}

export function cancelPick(): void {
  const guest = findPreview()
  // A page that has gone has no picker left to end.
  if (guest) runIn(guest, 'globalThis.endPick?.()').catch(() => undefined)
}

/** The window shows one at a time. */
function findPreview(): WebContents | undefined {
  return webContents.getAllWebContents().find((each) => each.getType() === 'webview')
}

function runIn(guest: WebContents, code: string): Promise<unknown> {
  return guest.executeJavaScriptInIsolatedWorld(WORLD, [{ code }])
}
