import os from 'node:os'
import path from 'node:path'
import { dialog } from 'electron'
import type { AppView } from '#contract/app'

/** Opens beside the latest project, since projects tend to lie together. Electron would open Downloads. */
export async function chooseFolder(title: string, { recent }: AppView): Promise<string | null> {
  const { filePaths } = await dialog.showOpenDialog({
    title,
    defaultPath: recent[0] ? path.dirname(recent[0].path) : os.homedir(),
    properties: ['openDirectory'],
  })
  return filePaths[0] ?? null
}
