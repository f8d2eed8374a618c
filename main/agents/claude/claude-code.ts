import fs from 'node:fs'
import path from 'node:path'
import type { Environment } from '../../system/environment'
import { MESSAGE_PREFIX, type AgentAdapter, type AgentLaunch, type AgentSession } from '../adapter'
import type { HookServer } from '../hook-server'
import type { OneShot, OneShotResult } from '../one-shot'
import { CLAUDE_NAME } from './activity'
import { parseHook } from './hook-payload'
import { replyTo } from './hook-reply'
import { checkLogin, findClaude } from './installation'
import { launchArguments, launchSettings } from './launch-options'
import { Meter } from './meter'
import { narrate } from './narration'
import { askOnce } from './one-shot'
import { ClaudeSession } from './session'
import { statusLineSetting } from './status-line'

/** The real, interactive Claude Code, with the user's own login, skills and hooks. */
export class ClaudeCode implements AgentAdapter {
  readonly name = CLAUDE_NAME

  constructor(private readonly hooks: HookServer) {}

  async check(environment: Environment, cwd: string): Promise<void> {
    await checkLogin(findClaude(environment, cwd), environment, cwd)
  }

  async launch(launch: AgentLaunch): Promise<AgentSession> {
    const { terminal, tree, cwd, environment, profile, stateFolder } = launch
    const file = findClaude(environment, cwd)
    const statusFile = path.join(stateFolder, 'claude-status.json')
    const meter = new Meter(statusFile, (usage) => launch.onUsage(usage))
    const session = new ClaudeSession(launch, meter)
    const endpoint = await this.hooks.register((body, abandoned) => {
      const hook = parseHook(body)
      const line = hook && narrate(hook)
      if (line) terminal.narrate(line)
      session.hear(hook)
      return hook ? replyTo(hook, { launch, session, abandoned }) : {}
    })
    try {
      // The token is in a private file, and not in an environment that every tool would inherit.
      const settingsFile = path.join(stateFolder, 'claude-settings.json')
      const statusLine = statusLineSetting(statusFile, cwd, environment)
      const settings = { ...launchSettings(endpoint, profile), statusLine }
      fs.writeFileSync(settingsFile, JSON.stringify(settings), { mode: 0o600 })
      const args = launchArguments(
        { ...launch, prompt: `${MESSAGE_PREFIX} ${launch.prompt}` },
        settingsFile,
      )
      const process = terminal.run({ file, args, cwd, environment, tree }, { isNarrated: true })
      session.follow(terminal, process, endpoint)
      return session
    } catch (error) {
      for (const part of [endpoint, session, meter]) part.dispose()
      throw error
    }
  }

  ask(shot: OneShot, signal: AbortSignal): Promise<OneShotResult> {
    return askOnce(shot, signal)
  }
}
