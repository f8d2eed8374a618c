import { Option, type Command } from 'commander'
import { CONSOLE_COMMAND } from '../../agents/headless/protocol'
import type { RolesOptions } from './commands/roles'
import { JSON_HELP, type Finish } from './options'

export function addRoleCommands(program: Command, finish: Finish): void {
  const load = () => import('./commands/roles')
  const roles = program
    .command('roles')
    .description('choose which agent executes, reviews, documents and designs')

  roles
    .command('show', { isDefault: true })
    .description('show the roles in force, where they come from, and the files that were skipped')
    .option('--json', JSON_HELP)
    .action(async (options: RolesOptions) => finish(await (await load()).show(options)))

  roles
    .command('set')
    .description('set roles in the session file, which Git ignores')
    .argument('<role=agent...>', 'such as executor=codex designer=claude,gemini')
    .option('--project', "set them in the project's file instead")
    .addOption(
      new Option('--system', 'set them in your file for all projects').conflicts('project'),
    )
    .option('--json', JSON_HELP)
    .action(async (assignments: string[], options: RolesOptions) =>
      finish(await (await load()).set(assignments, options)),
    )

  roles
    .command('clear')
    .description('delete the session file')
    .option('--json', JSON_HELP)
    .action(async (options: RolesOptions) => finish(await (await load()).clear(options)))

  roles
    .command('init')
    .description("create the project's file, .autoflow/roles.json")
    .option('--json', JSON_HELP)
    .action(async (options: RolesOptions) => finish(await (await load()).init(options)))

  program
    .command(`${CONSOLE_COMMAND} <settings>`, { hidden: true })
    .action(async (settings: string) => {
      const { runAgentConsole } = await import('./agent-console/agent-console')
      await runAgentConsole(settings)
    })
}
