import { Option, type Command } from 'commander'
import { JSON_HELP, lazily, type Finish } from './options'

export function addRoleCommands(program: Command, finish: Finish): void {
  const run = lazily(finish)
  const load = () => import('./commands/roles')
  const roles = program
    .command('roles')
    .description('choose which agent executes, reviews, documents and designs')

  roles
    .command('show', { isDefault: true })
    .description('show the roles in force, where they come from, and the files that were skipped')
    .option('--json', JSON_HELP)
    .action(run(async () => (await load()).show))

  roles
    .command('set')
    .description('set roles in the session file, which Git ignores')
    .argument('<role=agent...>', 'such as executor=codex designer=claude,gemini')
    .option('--project', "set them in the project's file instead")
    .addOption(
      new Option('--system', 'set them in your file for all projects').conflicts('project'),
    )
    .option('--json', JSON_HELP)
    .action(run(async () => (await load()).set))

  roles
    .command('clear')
    .description('delete the session file')
    .option('--json', JSON_HELP)
    .action(run(async () => (await load()).clear))

  roles
    .command('init')
    .description("create the project's file, .autoflow/roles.json")
    .option('--json', JSON_HELP)
    .action(run(async () => (await load()).init))
}
