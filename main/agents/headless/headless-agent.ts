import path from 'node:path'
import type { Config } from '../../specs/config'
import { parseJson } from '../../system/json'
import type { AgentAdapter, AgentLaunch, AgentSession } from '../adapter'
import { writeSettings, type HookServer } from '../hook-server'
import { runsFreely } from './access'
import type { HeadlessCli } from './cli'
import { hasConversationMoved } from './conversation-folder'
import { EnclosedProgram } from './enclosed-program'
import { CONSOLE_COMMAND, reportSchema, type ConsoleSettings } from './protocol'
import { HeadlessSession } from './session'
import { askForVerdict } from './verdict'

export function headlessAdapter(
  agent: Config['agent'],
  cli: HeadlessCli,
  hooks: HookServer,
): AgentAdapter {
  const { needs } = cli
  return {
    name: cli.name,
    isSandboxed: cli.isSandboxed,
    // Its own sandbox cannot start inside ours, and without its own it would never ask.
    canBeEnclosed: needs && ((profile) => !needs.unconfinedMode || runsFreely(profile)),
    check: (environment, cwd) => cli.check(environment, cwd),
    launch: (launch) => launchConsole(agent, cli, resumable(launch, cli), hooks),
    ask: (shot, signal) => askForVerdict(cli, shot, signal),
  }
}

function resumable(launch: AgentLaunch, cli: HeadlessCli): AgentLaunch {
  if (!launch.conversation || cli.resumesAnywhere || !hasConversationMoved(launch)) return launch
  launch.terminal.note('Its worktree has moved, so a new conversation begins.')
  return { ...launch, conversation: null }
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
    enclosure: sandbox && cli.needs && new EnclosedProgram(cli.needs, sandbox, launch, hooks),
    // A custom program may pass its commands to something outside, such as a server, so the user has to vouch for it.
    isTrusted: agent.sandbox ?? !agent.command,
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
    session.dispose()
    throw error
  }
}
