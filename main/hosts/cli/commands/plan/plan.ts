import { findProject } from '../../../../engine/find-project'
import { resolveChange } from '../../../../specs/changes'
import type { CliCommand } from '../../cli-command'
import { withEngine } from '../../engine-session'
import { printWritten } from '../../file-reports'
import { assertNoteIsRead, followDraft, type DraftOptions } from '../../follow-draft'
import { CHANGE_HELP, DRAFT_HELP, NOTE_HELP } from '../../options'
import { EXIT, print, printJson } from '../../output'

export function declare(command: CliCommand): void {
  command
    .summary('create the plan and its tasks')
    .description("create a change's plan.md, tasks.md and delta specs")
    .argument('[change]', CHANGE_HELP)
    .option('--draft', DRAFT_HELP)
    .option('-m, --note <text>', NOTE_HELP)
    .json()
    .examples({
      'plan add-tags': 'create the files from the templates',
      'plan add-tags --draft': 'have an agent write them',
    })
    .runs(plan)
}

async function plan(name: string | undefined, options: DraftOptions): Promise<number> {
  assertNoteIsRead(options)
  const project = await findProject(process.cwd())
  const change = resolveChange(project, name)
  if (options.draft) return followDraft(project, change, 'plan', options)
  const result = await withEngine(project, (ask) => ask('stage.begin', { change, stage: 'plan' }))
  if (options.json) {
    printJson({ change, ...result })
    return EXIT.done
  }
  printWritten(result)
  print(
    `Fill them in, or have them drafted with \`wavedeck plan ${change} --draft\`. Then run \`wavedeck apply ${change}\`.`,
  )
  return EXIT.done
}
