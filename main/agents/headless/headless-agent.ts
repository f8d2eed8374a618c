import path from 'node:path'
import type { Config } from '../../specs/config'
import { parseJson } from '../../system/json'
import type { AgentAdapter, AgentLaunch, AgentSession } from '../adapter'
import { writeSettings, type HookServer } from '../hook-server'
import type { HeadlessCli } from './cli'
import { CONSOLE_COMMAND, reportSchema, type ConsoleSettings } from './protocol'
import { HeadlessSession } from './session'
import { askForVerdict } from './verdict'

export function headlessAdapter(
  agent: Config['agent'],
  cli: HeadlessCli,
  hooks: HookServer,
): AgentAdapter {
  return {
    name: cli.name,
    isSandboxed: cli.isSandboxed,
    check: (environment, cwd) => cli.check(environment, cwd),
    launch: (launch) => launchConsole(agent, cli, launch, hooks),
    ask: (shot, signal) => askForVerdict(cli, shot, signal),
  }
}

/** Our console holds the terminal, and runs the program's turns through pipes. */
async function launchConsole(
  agent: Config['agent'],
  cli: HeadlessCli,
  launch: AgentLaunch,
  hooks: HookServer,
): Promise<AgentSession> {
  const { terminal, tree, cwd, environment, stateFolder, sandbox } = launch
  // The price list is large, so it is loaded only for an agent that needs it.
  const { CostEstimator } = await import('./cost-estimator')
  const session = new HeadlessSession(cli, launch, hooks, {
    file: cli.find(environment, cwd),
    estimator: new CostEstimator(cli.cost, launch),
    // The program outlives its turns, and the launcher reads this once.
    enclosure: cli.isSandboxed ? undefined : await sandbox?.writePolicy(hooks),
  })
  const endpoint = await hooks.register((body, abandoned) => {
    const report = parseJson(body, reportSchema)
    return report ? session.receive(report, abandoned) : {}
  })
  try {
    const { url, token } = endpoint
    const settings: ConsoleSettings = { agent, url, token }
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
