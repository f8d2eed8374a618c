import fs from 'node:fs'
import path from 'node:path'
import { app, screen, type BrowserWindow, type Rectangle } from 'electron'
import { z } from 'zod'
import { Coalescer } from '../../system/async'
import { writeFileAtomic } from '../../system/files'
import { fitOnScreen } from './fit-on-screen'

const SAVE_MS = 300

const size = z.int().positive()
const savedSchema = z.object({
  version: z.literal(1),
  bounds: z.object({ x: z.int(), y: z.int(), width: size, height: size }),
  isMaximized: z.boolean(),
})

const file = () => path.join(app.getPath('userData'), 'window.json')

/** Where the window was last. Nothing, if that is not known or is on no screen any more. */
export function lastBounds(): { bounds?: Rectangle; isMaximized?: boolean } {
  try {
    const { bounds, isMaximized } = savedSchema.parse(JSON.parse(fs.readFileSync(file(), 'utf8')))
    const areas = screen.getAllDisplays().map(({ workArea }) => workArea)
    return { bounds: fitOnScreen(bounds, areas), isMaximized }
  } catch {
    return {}
  }
}

/**
 * Saves the bounds whenever they change, because no close event fires when the app quits or is
 * killed.
 */
export function saveBoundsOnChange(window: BrowserWindow): void {
  const saving = new Coalescer(() => save(window), SAVE_MS)
  const request = () => saving.request()
  window.on('resize', request).on('move', request).on('maximize', request).on('unmaximize', request)
  window.on('close', () => saving.flush()).on('closed', () => saving.dispose())
  app.once('before-quit', () => saving.flush())
}

function save(window: BrowserWindow): void {
  const saved = { version: 1, bounds: window.getNormalBounds(), isMaximized: window.isMaximized() }
  try {
    writeFileAtomic(file(), JSON.stringify(saved), { durable: false })
  } catch {
    // If saving fails, the next window just opens in its default position.
  }
}
