import type { Command } from 'commander'
import { CHANGE_HELP, JSON_HELP, lazily, repeated, type Finish } from './options'

const stages = () => import('./commands/stages')

function draftable(command: Command, note = 'tell the drafting agent something'): Command {
  return command
    .option('--draft', 'have an agent draft it, for your approval')
    .option('-m, --note <text>', note)
    .option('--json', JSON_HELP)
}

/** From an idea to a plan. */
export function addPlanningStages(program: Command, finish: Finish): void {
  const run = lazily(finish)
  draftable(
    program
      .command('specify')
      .description('start a change and its proposal')
      .argument('<idea...>', 'a name such as add-tags, or a description')
      .option('-n, --name <name>', "the change's name, for a description")
      .option('-t, --template <name>', 'use .cc-spec/templates/<name>-template.md'),
  ).action(run(async () => (await stages()).specify))

  draftable(
    program
      .command('clarify')
      .description("list and answer a change's open questions, or send a task back")
      .argument('[id]', 'a change, a task, or change:task')
      .option('-c, --change <change>', CHANGE_HELP)
      .option('-a, --answer <number=text>', 'answer an open question; may be repeated', repeated)
      .option('--detect', 'also list lines that leave something undecided'),
    "a note for the task's agent, or the drafting one",
  ).action(run(async () => (await import('./commands/clarify')).clarify))

  draftable(
    program
      .command('plan')
      .description("create a change's plan.md, tasks.md and delta specs")
      .argument('[change]', CHANGE_HELP),
  ).action(run(async () => (await stages()).plan))

  const draft = program.command('draft').description("show, approve or discard an agent's draft")
  const actions = {
    show: 'show what it would write',
    approve: 'write it into the change',
    discard: 'throw it away',
  } as const
  for (const action of ['show', 'approve', 'discard'] as const) {
    draft
      .command(action)
      .description(actions[action])
      .argument('[change]', CHANGE_HELP)
      .option('--json', JSON_HELP)
      .action(async (change: string | undefined, options: { json?: boolean }) =>
        finish(await (await stages()).actOnDraft(action, change, options)),
      )
  }

  program
    .command('import')
    .description('make a change from a spec-kit, Kiro or OpenSpec task list')
    .argument('<file>', 'its tasks.md')
    .option('-n, --name <change>', "the change's name (default: from the file's folder)")
    .option('--json', JSON_HELP)
    .action(run(async () => (await stages()).importList))
}

/** From merged work to the living specs. */
export function addClosingStages(program: Command, finish: Finish): void {
  const run = lazily(finish)
  program
    .command('archive')
    .description("merge a change's delta specs into the specs, and move it to the archive")
    .argument('[change]', CHANGE_HELP)
    .option('-f, --force', 'do not ask')
    .option('--dry-run', 'show the preview, and change nothing')
    .option('--json', JSON_HELP)
    .action(run(async () => (await import('./commands/archive')).archive))

  program
    .command('quick-delta')
    .description('record a small change that needed no plan')
    .argument('<message...>', 'what it was')
    .option('--json', JSON_HELP)
    .action(run(async () => (await stages()).quickDelta))

  program
    .command('goto')
    .description('show where something stands, and what to run next')
    .argument('<id>', 'C-004, C-004:02-PICKER, S-tags, A-20260201-001, or a name')
    .option('-x, --execute', 'run that next command')
    .option('-f, --force', 'with --execute, skip its question')
    .option('--json', JSON_HELP)
    .action(run(async () => (await import('./commands/goto')).goTo))
}
