import path from 'node:path'
import { DisposableStore } from '../../system/lifecycle'
import { MESSAGE_PREFIX, type AgentAdapter, type AgentLaunch, type AgentSession } from '../adapter'
import { writeSettings, type HookServer } from '../hook-server'
import { findCli, type AgentCli } from '../installation'
import { parseHook } from './hooks/hook-payload'
import { approvalReply, replyTo, replyWhileEnding } from './hooks/hook-reply'
import { claudeCli } from './installation'
import { launchArguments, launchSettings, mcpSettings } from './launch-options'
import { describeUnreadable, logLineFor } from './hooks/log-lines'
import { askOnce } from './one-shot'
import { SandboxGuard } from './hooks/sandbox-guard'
import { hookHostSettings, sandboxEnvironment, sandboxSettings } from './sandbox-settings'
import { ClaudeSession } from './session'
import { statusLineSetting } from './status-line'
import { claudeTrust } from './trust'
import { UsageMeter } from './usage-meter'

/** The real, interactive Claude Code, with the user's own login, skills and hooks. */
export const claude: AgentCli &
  Pick<AgentAdapter, 'ask' | 'trust'> & {
    launch(launch: AgentLaunch, hooks: HookServer): Promise<AgentSession>
  } = {
  ...claudeCli,
  isRequired: true,
  slashCommands: {
    file: '.claude/commands/wavedeck/*.md',
    invocation: '/wavedeck:*',
    signs: ['.claude'],
    fields: ['description', 'argument-hint'],
    // A task's agent finds these files too, and must not start a run or an archive by itself.
    fixedFields: { 'disable-model-invocation': true },
    placeholder: '$ARGUMENTS',
    ccSpecFile: '.claude/commands/cc-spec/*.md',
  },
  launch: launchClaude,
  ask: askOnce,
  trust: claudeTrust,
}

async function launchClaude(launch: AgentLaunch, hooks: HookServer): Promise<AgentSession> {
  const { terminal, tree, cwd, stateFolder, lead, sandbox } = launch
  const boundary = sandbox?.boundaryForClaude(launch.environment)
  const environment = boundary ? sandboxEnvironment(launch, boundary) : launch.environment
  const guard = sandbox && boundary && new SandboxGuard(launch, sandbox, boundary)
  const file = findCli(claudeCli, environment, cwd)
  const statusFile = path.join(stateFolder, 'claude-status.json')
  const meter = new UsageMeter(statusFile, (usage) => launch.onUsage(usage))
  const session = new ClaudeSession(launch, meter)
  const endpoints = new DisposableStore()
  try {
    const endpoint = endpoints.add(
      await hooks.register((body, abandoned) => {
        const hook = parseHook(body)
        if (session.isDisposed) return replyWhileEnding(hook)
        // A request that is approved at once skips the log and the session, so that the task never
        // shows as waiting.
        const approval = hook?.hook_event_name === 'PermissionRequest' && guard?.approve(hook)
        if (approval) return approvalReply(approval)
        const line = hook ? logLineFor(hook) : describeUnreadable(body)
        if (line) terminal.appendLog(line)
        session.receive(hook)
        return replyTo(hook, { launch, session, guard, abandoned })
      }),
    )
    const settingsFile = path.join(stateFolder, 'claude-settings.json')
    const mcpFile = path.join(stateFolder, 'claude-mcp.json')
    const statusLine = statusLineSetting(statusFile, cwd, environment)
    writeSettings(settingsFile, {
      ...launchSettings(endpoint, launch),
      statusLine,
      sandbox:
        sandbox && boundary
          ? sandboxSettings(launch, { sandbox, boundary }, endpoint.url)
          : hookHostSettings(endpoint.url),
    })
    const mcpEndpoint = lead && endpoints.add(await hooks.registerRaw(lead.serve))
    if (mcpEndpoint) writeSettings(mcpFile, mcpSettings(mcpEndpoint))

    const prompt = launch.command?.text ?? `${MESSAGE_PREFIX} ${launch.prompt}`
    const args = launchArguments({ ...launch, prompt }, { settingsFile, mcpFile })
    const process = terminal.run({ file, args, cwd, environment, tree }, { redrawsScreen: true })
    session.follow(terminal, process, endpoints)
    return session
  } catch (error) {
    for (const part of [endpoints, session, meter]) part.dispose()
    throw error
  }
}
