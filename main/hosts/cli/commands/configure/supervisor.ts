import { resolveChange } from '../../../../specs/changes'
import { badInput } from '../../../../system/problem'
import { CliCommand, jsonOption } from '../../cli-command'
import { CHANGE_HELP } from '../../options'
import { report } from '../../output'
import { refuseAgents } from '../../refuse-agents'
import { openProject } from '../../session'

const command = new CliCommand()
  .summary('turn the supervisor on or off, or test its prompt')
  .description(
    'turn the supervisor, an agent that reviews each task, on or off, or test its prompt',
  )
  .examples({
    'supervisor on': 'have every task reviewed',
    'supervisor off 01-STORE -c add-tags': 'but not this one',
    'supervisor reset 01-STORE': "follow the project's switch again",
    'supervisor eval --prompt mine.md': 'measure a prompt of your own',
  })

for (const [name, operand, enabled, description] of [
  ['on', '[task]', true, 'review every task of the project, or one task'],
  ['off', '[task]', false, 'stop reviewing the project, or one task'],
  ['reset', '<task>', null, "make a task follow the project's switch again"],
] as const) {
  command
    .command(name)
    .description(description)
    .argument(operand, "a task's id")
    .option('-c, --change <change>', CHANGE_HELP)
    .addOption(jsonOption)
    .action((...[task, options]) => switchSupervisor(enabled, task, options))
}

command
  .command('eval')
  .description('have your own model review sample cases, and count its wrong verdicts')
  .argument('[cases...]', 'only these cases')
  .option('--prompt <file>', 'try this prompt in place of the one in force')
  .option('--model <model>', 'try this model in place of supervisor.model')
  .addOption(jsonOption)
  .action(async (cases, options) =>
    (await import('./supervisor-eval')).evaluateSupervisor(cases, options),
  )

export default command

/** Switches the supervisor for the project, or for one task. Null makes a task follow the project again. */
async function switchSupervisor(
  enabled: boolean | null,
  task: string | undefined,
  options: { change?: string; json?: boolean },
): Promise<void> {
  refuseAgents('switch its own supervisor')
  if (options.change && !task)
    throw badInput({
      message: '--change needs a task.',
      remedy: 'Name one, or leave out --change to switch the whole project.',
    })

  const { project, ask } = await openProject()
  const change = task && resolveChange(project, options.change)
  if (change && task) await ask('supervisor.setForTask', { change, task, enabled })
  else await ask('supervisor.set', { enabled: enabled === true })

  const scope = task ? `${task} of ${change}` : 'this project (in .cc-spec/config.yaml)'
  const outcome =
    enabled === null
      ? `${scope} follows the project's switch again.`
      : `The supervisor is ${enabled ? 'on' : 'off'} for ${scope}.`
  report(options, { enabled, change: change ?? null, task: task ?? null }, outcome)
}
