import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { BrowserWindow } from 'electron'
import { CAPTURE_SCREEN, screenSchema, type Screen } from '#contract/last-screen'
import { Election } from '../../../engine/election'
import { commonFolderOf } from '../../../git/process/folders'
import { changesFolder, locksFolder, SPEC_FOLDER } from '../../../specs/paths'
import { ProjectStore } from '../../../system/project-store'
import { preferencesFile } from '../../workspace/preferences-file'
import { deleteLastScreen, writeLastScreen } from './file'

/** A page that hangs must not hold up the quit. */
const CAPTURE_MS = 300
/** A launch looks at each of them first. With more, it would gain little. */
const MAX_SOURCES = 3000

export async function captureScreen({ webContents }: BrowserWindow): Promise<Screen | undefined> {
  const captured = webContents.executeJavaScript(`${CAPTURE_SCREEN}()`).catch(() => null)
  return screenSchema.safeParse(await Promise.race([captured, sleep(CAPTURE_MS)])).data
}

/** Call once our own engines have ended. */
export function keepScreen(screen: Screen | undefined, projects: string[]): void {
  try {
    if (!screen) return deleteLastScreen()
    // An engine that runs elsewhere may change anything at any time.
    const isAtRest = !projects.some((root) => new Election(new ProjectStore(root)).current())
    const sources =
      screen.html && isAtRest ? [preferencesFile(), ...projects.flatMap(sourcesOf)] : []
    if (sources.length > 0 && sources.length <= MAX_SOURCES)
      writeLastScreen(screen, projects.length === 1, sources)
    else writeLastScreen({ ...screen, html: null }, false, [])
  } catch {
    // Without it, the next launch only shows its board later.
  }
}

function sourcesOf(root: string): string[] {
  const git = (name: string) => path.join(commonFolderOf(root), name)
  return [
    // Only an engine writes the tasks' state, and each one that starts leaves its mark here.
    ...within(new ProjectStore(root).file('engine'), 1),
    ...within(path.join(root, SPEC_FOLDER), 1),
    ...within(changesFolder(root), 2),
    ...within(locksFolder(root), 2),
    ...within(path.join(root, '.autoflow'), 1),
    ...['HEAD', 'config', 'packed-refs', 'reftable', 'refs/heads'].flatMap((name) =>
      within(git(name), Infinity),
    ),
  ]
}

/** A path, and what is in it down to this depth. */
function within(file: string, depth: number): string[] {
  const isFolder = depth > 0 && fs.statSync(file, { throwIfNoEntry: false })?.isDirectory()
  const names = isFolder ? fs.readdirSync(file) : []
  return [file, ...names.flatMap((name) => within(path.join(file, name), depth - 1))]
}
