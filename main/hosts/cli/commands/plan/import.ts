import path from 'node:path'
import { inEnglish } from '#contract/messages/render'
import { findProject } from '../../../../engine/find-project'
import { counted, oneLine } from '../../../../system/text'
import type { CliCommand } from '../../cli-command'
import { withEngine } from '../../engine-session'
import { printWritten } from '../../file-reports'
import { EXIT, print, printJson } from '../../output'

export function declare(command: CliCommand): void {
  command
    .summary('take a spec-kit, Kiro or OpenSpec task list')
    .description('make a change from a spec-kit, Kiro or OpenSpec task list')
    .argument('<file>', 'its tasks.md')
    .option('-n, --name <change>', "the change's name (default: from the file's folder)")
    .json()
    .examples({
      'import specs/001-tags/tasks.md -n add-tags': 'make a change of it',
    })
    .runs(importList)
}

async function importList(
  file: string,
  { name, json }: { name?: string; json?: boolean },
): Promise<number> {
  const project = await findProject(process.cwd())
  const result = await withEngine(project, (ask) =>
    ask('change.import', { name, source: { path: path.resolve(file) } }),
  )
  if (json) {
    printJson(result)
    return EXIT.done
  }
  const { change, format, tasks, items, guesses } = result
  print(
    `Read a ${format} list as ${change}: ${counted(tasks, 'task')} with ${counted(items, 'item')}.`,
  )
  printWritten(result)
  if (guesses.length > 0)
    print(
      `\nThese were guessed:\n${guesses.map((guess) => `- ${oneLine(inEnglish(guess), 1000)}`).join('\n')}`,
    )
  print(`\nLook it over with \`wavedeck apply ${change} --dry-run\`, or on the board.`)
  return EXIT.done
}
