import fs from 'node:fs'
import path from 'node:path'
import type { Environment } from '../../system/environment'
import { DisposableStore } from '../../system/lifecycle'
import { MESSAGE_PREFIX, type AgentAdapter, type AgentLaunch, type AgentSession } from '../adapter'
import type { HookServer } from '../hook-server'
import { checkCli } from '../installation'
import type { OneShot, OneShotResult } from '../one-shot'
import { CLAUDE_NAME } from './activity'
import { parseHook } from './hook-payload'
import { replyTo } from './hook-reply'
import { claudeCli, findClaude } from './installation'
import { launchArguments, launchSettings, mcpSettings } from './launch-options'
import { UsageMeter } from './usage-meter'
import { describeUnreadable, logLineFor } from './log-lines'
import { askOnce } from './one-shot'
import { ClaudeSession } from './session'
import { statusLineSetting } from './status-line'

/** The real, interactive Claude Code, with the user's own login, skills and hooks. */
export class ClaudeCode implements AgentAdapter {
  readonly name = CLAUDE_NAME

  constructor(private readonly hooks: HookServer) {}

  check(environment: Environment, cwd: string): Promise<void> {
    return checkCli(claudeCli, environment, cwd)
  }

  async launch(launch: AgentLaunch): Promise<AgentSession> {
    const { terminal, tree, cwd, environment, stateFolder, lead } = launch
    const file = findClaude(environment, cwd)
    const statusFile = path.join(stateFolder, 'claude-status.json')
    const meter = new UsageMeter(statusFile, (usage) => launch.onUsage(usage))
    const session = new ClaudeSession(launch, meter)
    const endpoints = new DisposableStore()
    try {
      const endpoint = endpoints.add(
        await this.hooks.register((body, abandoned) => {
          const hook = parseHook(body)
          const line = hook ? logLineFor(hook) : describeUnreadable(body)
          if (line) terminal.appendLog(line)
          session.hear(hook)
          return replyTo(hook, { launch, session, abandoned })
        }),
      )
      const settingsFile = path.join(stateFolder, 'claude-settings.json')
      const mcpFile = path.join(stateFolder, 'claude-mcp.json')
      const statusLine = statusLineSetting(statusFile, cwd, environment)
      writePrivately(settingsFile, { ...launchSettings(endpoint, launch), statusLine })
      if (lead)
        writePrivately(
          mcpFile,
          mcpSettings(endpoints.add(await this.hooks.registerRaw(lead.serve))),
        )

      const prompt = `${MESSAGE_PREFIX} ${launch.prompt}`
      const args = launchArguments({ ...launch, prompt }, { settingsFile, mcpFile })
      const process = terminal.run({ file, args, cwd, environment, tree }, { redrawsScreen: true })
      session.follow(terminal, process, endpoints)
      return session
    } catch (error) {
      for (const part of [endpoints, session, meter]) part.dispose()
      throw error
    }
  }

  ask(shot: OneShot, signal: AbortSignal): Promise<OneShotResult> {
    return askOnce(shot, signal)
  }
}

/** A token goes in a private file, and not in an environment that every tool would inherit. */
function writePrivately(file: string, settings: object): void {
  fs.writeFileSync(file, JSON.stringify(settings), { mode: 0o600 })
}
