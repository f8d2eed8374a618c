import { findProject } from '../../../engine/find-project'
import { resolveChange } from '../../../specs/changes'
import { badInput } from '../../../system/problem'
import { withEngine } from '../engine-session'
import { EXIT, print, printJson } from '../output'
import { refuseAgents } from '../refuse-agents'

export interface SwitchOptions {
  change?: string
  json?: boolean
}

/** Switches the supervisor for the project, or for one task. Null makes a task follow the project again. */
export async function switchSupervisor(
  enabled: boolean | null,
  task: string | undefined,
  options: SwitchOptions,
): Promise<number> {
  refuseAgents('switch its own supervisor')
  if (options.change && !task)
    throw badInput({
      message: '--change needs a task.',
      remedy: 'Name one, or leave out --change to switch the whole project.',
    })

  const project = await findProject(process.cwd())
  const change = task && resolveChange(project, options.change)
  await withEngine(project, (ask) =>
    change && task
      ? ask('supervisor.setForTask', { change, task, enabled })
      : ask('supervisor.set', { enabled: enabled === true }),
  )

  const scope = task ? `${task} of ${change}` : 'this project (in .cc-spec/config.yaml)'
  if (options.json) printJson({ enabled, change: change ?? null, task: task ?? null })
  else
    print(
      enabled === null
        ? `${scope} follows the project's switch again.`
        : `The supervisor is ${enabled ? 'on' : 'off'} for ${scope}.`,
    )
  return EXIT.done
}
