import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import type { Image } from '#contract/fleet'
import { writeFileAtomic } from '../system/files'
import { makePrivateFolder, PRIVATE_FOLDER } from './private-folder'

const IMAGES = 'images'

export function imagesIn(stateFolder: string): string {
  return path.join(stateFolder, IMAGES)
}

/** Saves a prompt's images beside the task's record, and gives the prompt with a mention of each. */
export function withImages(text: string, images: Image[] = [], stateFolder: string): string {
  const mentions = images.map(({ type, base64 }) => {
    const bytes = Buffer.from(base64, 'base64')
    const name = `${createHash('sha256').update(bytes).digest('hex').slice(0, 12)}.${path.posix.basename(type)}`
    writeFileAtomic(path.join(imagesIn(stateFolder), name), bytes)
    return `@${PRIVATE_FOLDER}/${IMAGES}/${name}`
  })
  return mentions.length === 0 ? text : `${text}\n\nAttached: ${mentions.join(' ')}`
}

/** An agent may read inside its worktree without asking, and nowhere else. */
export function copyImages(stateFolder: string, worktree: string): void {
  const source = imagesIn(stateFolder)
  if (!fs.existsSync(source)) return
  const target = path.join(makePrivateFolder(worktree), IMAGES)
  fs.rmSync(target, { recursive: true, force: true })
  fs.cpSync(source, target, { recursive: true })
}
