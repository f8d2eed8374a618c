import fs from 'node:fs'
import path from 'node:path'
import type { PlanningConfig } from '../specs/config'
import { unlessMissing } from '../system/files'
import { makePrivateFolder, PRIVATE_FOLDER } from './private-folder'

const LIST = 'planning-files'

/** Notes planning files that we created in a worktree. It is a file there, since a command may create them too. */
export function recordPlanningFiles(worktree: string, names: string[]): void {
  if (names.length > 0)
    fs.appendFileSync(path.join(makePrivateFolder(worktree), LIST), `${names.join('\n')}\n`)
}

/** The agent can write to the list, so only a planning file's name counts: it cannot keep its code out of a commit. */
export function ownPlanningFiles(worktree: string, { files }: PlanningConfig): string[] {
  const listed =
    unlessMissing(() => fs.readFileSync(path.join(worktree, PRIVATE_FOLDER, LIST), 'utf8'))?.split(
      '\n',
    ) ?? []
  return Object.values(files).filter((name) => listed.includes(name))
}
