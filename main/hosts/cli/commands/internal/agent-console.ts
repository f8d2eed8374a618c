import { CliCommand } from '../../cli-command'

/** Holds the terminal of an agent whose program is run once for each turn. */
export default new CliCommand().argument('<settings>').action(async (settings) => {
  const { runAgentConsole } = await import('../../agent-console/agent-console')
  await runAgentConsole(settings)
})
