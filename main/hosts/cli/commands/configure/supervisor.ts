import { findProject } from '../../../../engine/find-project'
import { resolveChange } from '../../../../specs/changes'
import { badInput } from '../../../../system/problem'
import type { CliCommand } from '../../cli-command'
import { withEngine } from '../../engine-session'
import { CHANGE_HELP } from '../../options'
import { EXIT, print, printJson } from '../../output'
import { refuseAgents } from '../../refuse-agents'
import type { EvalOptions } from './supervisor-eval'

export function declare(command: CliCommand): void {
  command
    .summary('switch or measure the reviewing model')
    .description('switch the reviewing model on or off, or measure its prompt')
    .examples({
      'supervisor on': 'have every task reviewed',
      'supervisor off 01-STORE -c add-tags': 'but not this one',
      'supervisor reset 01-STORE': "follow the project's switch again",
      'supervisor eval --prompt mine.md': 'measure a prompt of your own',
    })

  const addSwitch = (usage: string, enabled: boolean | null, description: string) =>
    command
      .command(usage)
      .description(description)
      .option('-c, --change <change>', CHANGE_HELP)
      .json()
      .runs((task: string | undefined, options: SwitchOptions) =>
        switchSupervisor(enabled, task, options),
      )
  addSwitch('on [task]', true, 'review every task of the project, or one task')
  addSwitch('off [task]', false, 'stop reviewing the project, or one task')
  addSwitch('reset <task>', null, "make a task follow the project's switch again")

  command
    .command('eval')
    .description('put labelled cases before your own model, and count its wrong verdicts')
    .argument('[cases...]', 'only these cases')
    .option('--prompt <file>', 'try this prompt in place of the one in force')
    .option('--model <model>', 'try this model in place of supervisor.model')
    .json()
    .runs(async (cases: string[], options: EvalOptions) =>
      (await import('./supervisor-eval')).evaluateSupervisor(cases, options),
    )
}

interface SwitchOptions {
  change?: string
  json?: boolean
}

/** Switches the supervisor for the project, or for one task. Null makes a task follow the project again. */
async function switchSupervisor(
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
