import type { Command } from 'commander'
import type { SwitchOptions } from './commands/supervisor'
import { CHANGE_HELP, JSON_HELP, lazily, type Finish } from './options'

export function addSupervisorCommands(program: Command, finish: Finish): void {
  const run = lazily(finish)
  const supervisor = program
    .command('supervisor')
    .description('switch the reviewing model on or off, or measure its prompt')
  const switches = [
    {
      usage: 'on [task]',
      enabled: true,
      description: 'review every task of the project, or one task',
    },
    { usage: 'off [task]', enabled: false, description: 'stop reviewing the project, or one task' },
    {
      usage: 'reset <task>',
      enabled: null,
      description: "make a task follow the project's switch again",
    },
  ]
  for (const { usage, enabled, description } of switches) {
    supervisor
      .command(usage)
      .description(description)
      .option('-c, --change <change>', CHANGE_HELP)
      .option('--json', JSON_HELP)
      .action(async (task: string | undefined, options: SwitchOptions) => {
        const { switchSupervisor } = await import('./commands/supervisor')
        finish(await switchSupervisor(enabled, task, options))
      })
  }

  supervisor
    .command('eval')
    .description('put labelled cases before your own model, and count its wrong verdicts')
    .argument('[cases...]', 'only these cases')
    .option('--prompt <file>', 'try this prompt in place of the one in force')
    .option('--model <model>', 'try this model in place of supervisor.model')
    .option('--json', JSON_HELP)
    .action(run(async () => (await import('./commands/supervisor-eval')).evaluateSupervisor))
}

export function addPlanningCommands(program: Command, finish: Finish): void {
  const run = lazily(finish)
  const planning = program
    .command('planning')
    .description("create or read an agent's planning files")
  planning
    .command('init')
    .description('create task_plan.md, findings.md and progress.md where they are missing')
    .option('--command', 'also give Claude Code a /planning command in this repository')
    .option('--json', JSON_HELP)
    .action(run(async () => (await import('./commands/planning')).initPlanning))

  planning
    .command('status')
    .description("show a plan's goal, phases and unresolved errors")
    .argument('[file]', 'the plan (default: the one in this folder or repository)')
    .option('--json', JSON_HELP)
    .action(run(async () => (await import('./commands/planning')).showPlanning))
}
