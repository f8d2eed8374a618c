import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { app } from 'electron'
import { z } from 'zod'
import { screenSchema, type Screen } from '#contract/last-screen'
import { realPath, stampOfFile, unlessMissing, writeFileAtomic } from '../../../system/files'
import { parseJson } from '../../../system/json'
import type { LaunchRequest } from '../launch-arguments'

const savedSchema = z.object({
  version: z.literal(1),
  screen: screenSchema,
  isOnlyProject: z.boolean(),
  /** The files and folders that the screen was drawn from, and their state when it was saved. */
  sources: z.array(z.string()),
  stamp: z.string(),
})

const file = () => path.join(app.getPath('userData'), 'last-screen.json')

function readSaved() {
  return parseJson(unlessMissing(() => fs.readFileSync(file(), 'utf8')) ?? '', savedSchema)
}

function stampOf(sources: string[]): string {
  // The page's own build counts too, since the screen uses its styles.
  const page = path.join(__dirname, '..', 'renderer', 'index.html')
  return createHash('sha256')
    .update([page, ...sources].map(stampOfFile).join())
    .digest('hex')
}

/** What a page starts with, until it has something better to show. */
export interface FirstScreen {
  html: string
  lang: Screen['lang']
}

/** The copy of the last board, or an outline of the plan if anything that the copy shows may have changed. */
export async function readFirstScreen({
  folder,
  demo,
}: LaunchRequest): Promise<FirstScreen | undefined> {
  if (demo) return undefined
  try {
    const saved = readSaved()
    if (!saved) return undefined
    const { screen, isOnlyProject, sources, stamp } = saved
    const root = folder ? realPath(folder) : screen.project
    const isAskedFor = !folder || (isOnlyProject && root === screen.project)
    const copy = isAskedFor && stampOf(sources) === stamp ? screen.html : null
    const html = copy ?? (await import('./outline')).drawOutline(root, screen)
    return html === undefined ? undefined : { html, lang: screen.lang }
  } catch {
    // The engine reports a plan that cannot be read.
    return undefined
  }
}

export function writeLastScreen(shown: Screen, isOnlyProject: boolean, sources: string[]): void {
  // The next launch may name another project, which opens on its board.
  const screen = { ...shown, box: shown.box ?? readSaved()?.screen.box ?? null }
  const saved = { version: 1, screen, isOnlyProject, sources, stamp: stampOf(sources) }
  writeFileAtomic(file(), JSON.stringify(saved), { durable: false, isPrivate: true })
}

export function deleteLastScreen(): void {
  fs.rmSync(file(), { force: true })
}
