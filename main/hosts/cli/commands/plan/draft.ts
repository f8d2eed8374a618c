import { findProject } from '../../../../engine/find-project'
import { resolveChange } from '../../../../specs/changes'
import type { CliCommand } from '../../cli-command'
import { withEngine } from '../../engine-session'
import { printWritten } from '../../file-reports'
import { showDraft } from '../../follow-draft'
import { CHANGE_HELP } from '../../options'
import { EXIT, print, printJson } from '../../output'

export function declare(command: CliCommand): void {
  command
    .summary("show, approve or discard an agent's draft")
    .description("show, approve or discard an agent's draft")
    .examples({
      'draft show': "read the newest change's draft",
      'draft approve add-tags': 'accept it',
      'draft discard add-tags': 'throw it away',
    })

  const subcommand = (action: DraftAction, description: string) =>
    command
      .command(action)
      .description(description)
      .argument('[change]', CHANGE_HELP)
      .json()
      .runs((change: string | undefined, options: { json?: boolean }) =>
        actOnDraft(action, change, options),
      )
  subcommand('show', 'show what it would write')
  subcommand('approve', 'write it into the change')
  subcommand('discard', 'throw it away')
}

type DraftAction = 'show' | 'approve' | 'discard'

async function actOnDraft(
  action: DraftAction,
  name: string | undefined,
  { json }: { json?: boolean },
): Promise<number> {
  const project = await findProject(process.cwd())
  const change = resolveChange(project, name)
  return withEngine(project, async (ask) => {
    if (action === 'show') return showDraft(ask, change, { json, offer: false })
    const result =
      action === 'approve'
        ? await ask('draft.approve', { change })
        : await ask('draft.discard', { change })
    if (json) printJson({ change, ...result })
    else if (result) printWritten(result)
    else print(`The draft of ${change} is discarded.`)
    return EXIT.done
  })
}
