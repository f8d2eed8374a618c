import fs from 'node:fs'
import { nativeTheme } from 'electron'
import { z } from 'zod'
import { preferencesFile } from '../workspace/preferences-file'

const savedSchema = z.object({ theme: z.enum(['dark', 'light']) })

/** The first window opens before the preferences are loaded, and must not flash in the wrong colours. */
export function applySavedTheme(): void {
  try {
    const saved = savedSchema.parse(JSON.parse(fs.readFileSync(preferencesFile(), 'utf8')))
    nativeTheme.themeSource = saved.theme
  } catch {
    // It follows the system.
  }
}
