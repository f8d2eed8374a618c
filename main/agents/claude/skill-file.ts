import fs from 'node:fs'
import path from 'node:path'
import { createFileInside } from '../../system/create-file'

/** Gives Claude Code a slash command in a folder that has none of that name, and returns its file. */
export function createSkill(
  folder: string,
  name: string,
  text: string,
  { ignored }: { ignored: boolean },
): string | undefined {
  const skill = `.claude/skills/${name}`
  if ([skill, `.claude/commands/${name}.md`].some((each) => fs.existsSync(path.join(folder, each))))
    return undefined
  if (ignored) createFileInside(folder, `${skill}/.gitignore`, '*\n')
  const file = `${skill}/SKILL.md`
  return createFileInside(folder, file, text) ? file : undefined
}
