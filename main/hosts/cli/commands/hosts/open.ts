import fs from 'node:fs'
import path from 'node:path'
import { findProject } from '../../../../engine/find-project'
import { SPEC_FOLDER } from '../../../../specs/paths'
import { launchDesktop } from '../../desktop-launcher'
import { printToStderr } from '../../output'

export async function open(folder: string | undefined): Promise<void> {
  return openInterface({
    project: folder ? await findProject(folder) : await plannedProjectHere(),
    demo: false,
  })
}

/** Opens the window, or serves the same page to a browser if no window can be opened. */
export async function openInterface(show: { project?: string; demo: boolean }): Promise<void> {
  const obstacle = await launchDesktop(show)
  if (!obstacle) return printToStderr('Wavedeck is open in its own window.')
  printToStderr(`${obstacle} Serving the same interface to a browser instead.`)
  const { serveUntilInterrupted } = await import('./serve')
  return serveUntilInterrupted(show, { port: 0 })
}

/** With no folder named, only a repository that has plans is opened. Anywhere else, the welcome screen is. */
async function plannedProjectHere(): Promise<string | undefined> {
  const root = await findProject(process.cwd()).catch(() => undefined)
  return root && fs.existsSync(path.join(root, SPEC_FOLDER)) ? root : undefined
}
