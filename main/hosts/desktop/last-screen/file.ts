import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { app } from 'electron'
import { z } from 'zod'
import { screenSchema, type Screen } from '#contract/last-screen'
import { realPath, stampOfFile, writeFileAtomic } from '../../../system/files'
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

function stampOf(sources: string[]): string {
  // The page's own build counts too, since the screen uses its styles.
  const page = path.join(__dirname, '..', 'renderer', 'index.html')
  return createHash('sha256')
    .update([page, ...sources].map(stampOfFile).join())
    .digest('hex')
}

/** The screen that this launch is about to draw. Nothing, if anything that it shows may have changed. */
export function readLastScreen({ folder, demo }: LaunchRequest): Screen | undefined {
  try {
    const saved = savedSchema.parse(JSON.parse(fs.readFileSync(file(), 'utf8')))
    const { screen, isOnlyProject, sources, stamp } = saved
    const isAskedFor = folder ? isOnlyProject && realPath(folder) === screen.project : !demo
    return isAskedFor && stampOf(sources) === stamp ? screen : undefined
  } catch {
    return undefined
  }
}

export function writeLastScreen(screen: Screen, isOnlyProject: boolean, sources: string[]): void {
  const saved = { version: 1, screen, isOnlyProject, sources, stamp: stampOf(sources) }
  writeFileAtomic(file(), JSON.stringify(saved), { durable: false, isPrivate: true })
}
