import type { CliCommand } from '../../cli-command'

/** Holds the terminal of an agent whose program is run once for each turn. */
export function declare(command: CliCommand): void {
  command.argument('<settings>').action(async (settings: string) => {
    const { runAgentConsole } = await import('../../agent-console/agent-console')
    await runAgentConsole(settings)
  })
}
