import path from 'node:path'
import { parseJson } from '../../system/json'
import type { AgentLaunch, AgentSession } from '../adapter'
import { writeSettings, type HookServer } from '../hook-server'
import { findCli, type AgentCli } from '../installation'
import type { HeadlessCli } from './cli'
import { CONSOLE_COMMAND, reportSchema, type ConsoleSettings } from './protocol'
import { HeadlessSession } from './session'
import { askForVerdict } from './verdict'

/** Declares a built-in agent that is run once for each turn. */
export function headlessCli(
  cli: HeadlessCli & Omit<AgentCli, 'launch' | 'ask'>,
): HeadlessCli & AgentCli {
  return {
    ...cli,
    launch: (launch, hooks) => launchConsole(cli, launch, hooks),
    ask: (shot, signal) => askForVerdict(cli, shot, signal),
  }
}

/** Our console holds the terminal, and runs the CLI in its non-interactive mode for each turn. */
async function launchConsole(
  cli: HeadlessCli,
  launch: AgentLaunch,
  hooks: HookServer,
): Promise<AgentSession> {
  const { terminal, tree, cwd, environment, stateFolder } = launch
  const program = findCli(cli, environment, cwd)
  // The price list is large, so it is loaded only for an agent that needs it.
  const estimator =
    cli.cost && new (await import('./cost-estimator')).CostEstimator(cli, cli.cost, launch)
  const session = new HeadlessSession(cli, launch, hooks, estimator)
  const endpoint = await hooks.register((body, abandoned) => {
    const report = parseJson(body, reportSchema)
    return report ? session.receive(report, abandoned) : {}
  })
  try {
    const { url, token } = endpoint
    const settings: ConsoleSettings = { cli: cli.id, program, url, token }
    const settingsFile = path.join(stateFolder, 'console.json')
    writeSettings(settingsFile, settings)
    const console = terminal.run({
      file: process.execPath,
      args: [path.join(__dirname, 'cli.js'), CONSOLE_COMMAND, settingsFile],
      environment: { ...environment, ELECTRON_RUN_AS_NODE: '1' },
      cwd,
      tree,
    })
    session.follow(console, endpoint)
    return session
  } catch (error) {
    endpoint.dispose()
    throw error
  }
}
