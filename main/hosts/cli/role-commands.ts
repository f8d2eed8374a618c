import type { Command } from 'commander'
import { CONSOLE_COMMAND } from '../../agents/headless/protocol'
import type { Finish } from './options'

export function addRoleCommands(program: Command, _finish: Finish): void {
  program
    .command(`${CONSOLE_COMMAND} <settings>`, { hidden: true })
    .action(async (settings: string) => {
      const { runAgentConsole } = await import('./agent-console/agent-console')
      await runAgentConsole(settings)
    })
}
