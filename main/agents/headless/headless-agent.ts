import fs from 'node:fs'
import path from 'node:path'
import type { Environment } from '../../system/environment'
import { parseJson } from '../../system/json'
import type { AgentAdapter, AgentLaunch, AgentSession } from '../adapter'
import type { AgentCli } from '../agent-cli'
import type { HookServer } from '../hook-server'
import { checkCli, findCli } from '../installation'
import type { OneShot, OneShotResult } from '../one-shot'
import type { HeadlessCli } from './cli'
import { CONSOLE_COMMAND, reportSchema, type ConsoleSettings } from './protocol'
import { HeadlessSession } from './session'
import { askForVerdict } from './verdict'

/** Declares a built-in agent that is run once for each turn. */
export function headlessCli(
  cli: HeadlessCli & Omit<AgentCli, 'createAdapter'>,
): HeadlessCli & AgentCli {
  return { ...cli, createAdapter: (hooks) => new HeadlessAgent(cli, hooks) }
}

/** A CLI in its non-interactive mode. Our console holds the terminal, and runs it once for each turn. */
class HeadlessAgent implements AgentAdapter {
  readonly name: string

  constructor(
    private readonly cli: HeadlessCli,
    private readonly hooks: HookServer,
  ) {
    this.name = cli.name
  }

  check(environment: Environment, cwd: string): Promise<void> {
    return checkCli(this.cli, environment, cwd)
  }

  ask(shot: OneShot, signal: AbortSignal): Promise<OneShotResult> {
    return askForVerdict(this.cli, shot, signal)
  }

  async launch(launch: AgentLaunch): Promise<AgentSession> {
    const { terminal, tree, cwd, environment, stateFolder } = launch
    const program = findCli(this.cli, environment, cwd)
    const session = new HeadlessSession(this.cli, launch)
    const endpoint = await this.hooks.register((body, abandoned) => {
      const report = parseJson(body, reportSchema)
      return report ? session.hear(report, abandoned) : {}
    })
    try {
      // The token is in a private file, and not in an environment that every tool would inherit.
      const { url, token } = endpoint
      const settings: ConsoleSettings = { cli: this.cli.id, program, url, token }
      const settingsFile = path.join(stateFolder, 'console.json')
      fs.writeFileSync(settingsFile, JSON.stringify(settings), { mode: 0o600 })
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
}
