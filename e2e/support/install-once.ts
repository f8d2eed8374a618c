import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'

const CACHE = path.join(process.env.XDG_CACHE_HOME || path.join(os.homedir(), '.cache'), 'wavedeck')

/** Gives the cache's folder of this name. On first use, `install` makes it under a path that does not exist yet. */
export async function installOnce(
  name: string,
  install: (staging: string) => Promise<unknown>,
): Promise<string> {
  const folder = path.join(CACHE, name)
  if (fs.existsSync(folder)) return folder

  // The folder appears whole or not at all, so of two workers that race, the second only wastes time.
  fs.mkdirSync(path.dirname(folder), { recursive: true })
  const staging = `${folder}-installing-${randomUUID()}`
  try {
    await install(staging)
    fs.renameSync(staging, folder)
  } catch (error) {
    if (!fs.existsSync(folder)) throw error
  } finally {
    fs.rmSync(staging, { recursive: true, force: true })
  }
  return folder
}
