import { PLAN_TOOL } from '#contract/dialog'
import sandboxPrompt from '../../../resources/prompts/sandbox.md?raw'
import { isReadOnly } from '../../specs/config/model'
import type { AgentLaunch } from '../adapter'
import type { HookEndpoint } from '../hook-server'
import { QUESTION_TOOL } from './dialog'
import { HOOK_EVENTS } from './hooks/hook-payload'
import { LEAD_TOOLS, MCP_SERVER } from './hooks/lead-guard'
import { modeArguments } from './hooks/plan-mode'

const HOOK_TIMEOUT_SECONDS = 30
/** A question waits in its hook for the supervisor, which may be given an hour. */
const TOOL_HOOK_TIMEOUT_SECONDS = 3700
/** A permission request stays open for as long as its dialog shows, which may be over a weekend. */
const DIALOG_HOOK_TIMEOUT_SECONDS = 7 * 24 * 3600

/** Added to the user's own settings for this start only. Their files are never written. */
export function launchSettings(
  { url, token }: Pick<HookEndpoint, 'url' | 'token'>,
  {
    profile,
    lead,
    planMode,
    unreadable = [],
  }: Pick<AgentLaunch, 'profile' | 'lead' | 'planMode' | 'unreadable'>,
): object {
  const headers = { Authorization: `Bearer ${token}` }
  const hook = { type: 'http', url, headers, timeout: HOOK_TIMEOUT_SECONDS }
  // A hook that guards something must deny when it cannot be reached.
  const guard = lead || isReadOnly(profile) ? { onFailure: 'block' } : {}
  const toolHook = { ...hook, timeout: TOOL_HOOK_TIMEOUT_SECONDS, ...guard }
  const dialogHook = { ...hook, timeout: DIALOG_HOOK_TIMEOUT_SECONDS }
  const special: Record<string, object> = {
    PreToolUse: toolHook,
    PermissionRequest: dialogHook,
    // A host that the sandbox refused is asked for in these.
    PostToolUse: dialogHook,
    PostToolUseFailure: dialogHook,
  }
  const hooks = HOOK_EVENTS.map((event) => [event, [{ hooks: [special[event] ?? hook] }]] as const)
  return {
    // A repository's own settings could otherwise silence our hooks.
    disableAllHooks: false,
    // Auto mode sets broad allow rules aside, and an approval through a hook does not bring them back.
    ...(planMode && { useAutoModeDuringPlan: false }),
    hooks: Object.fromEntries(hooks),
    // Our tools for a lead are allowed here, because each asks permission for the operation that it
    // runs.
    permissions: {
      allow: lead ? [...profile.allow, `mcp__${MCP_SERVER}`] : profile.allow,
      // Its own tools are outside the sandbox. Two slashes start an absolute path.
      ...(unreadable.length > 0 && { deny: unreadable.map((file) => `Read(/${file})`) }),
    },
  }
}

export function launchArguments(
  launch: Pick<
    AgentLaunch,
    'profile' | 'conversation' | 'prompt' | 'commandsFolder' | 'lead' | 'planMode' | 'sandbox'
  >,
  { settingsFile, mcpFile }: { settingsFile: string; mcpFile: string },
): string[] {
  const { profile, conversation, prompt, commandsFolder, lead } = launch
  // `--flag=value` keeps a list from swallowing what follows, and a value from being read as a flag.
  const args = [`--settings=${settingsFile}`, ...modeArguments(launch)]
  if (profile.model) args.push(`--model=${profile.model}`)
  if (lead) {
    const tools = LEAD_TOOLS.filter(
      (tool) => tool === QUESTION_TOOL || (profile.tools?.includes(tool) ?? true),
    )
    // The user's own MCP servers may write, so a lead has none but ours.
    args.push(`--tools=${tools.join(',')}`, '--strict-mcp-config', `--mcp-config=${mcpFile}`)
    // Without the second flag, a resumed conversation keeps the system prompt that it began with.
    args.push(`--append-system-prompt=${lead.instructions}`, '--system-prompt-snapshot=off')
  } else if (profile.tools) {
    const forTicking = isReadOnly(profile) ? ['Read', 'Edit'] : []
    const tools = new Set([...profile.tools, QUESTION_TOOL, ...forTicking])
    if (launch.planMode) tools.add(PLAN_TOOL)
    args.push(`--tools=${[...tools].join(',')}`)
  }
  if (launch.sandbox) args.push(`--append-system-prompt=${sandboxPrompt}`)
  if (commandsFolder) args.push(`--plugin-dir=${commandsFolder}`)
  if (conversation) args.push(`--resume=${conversation}`)
  // As an argument, the prompt waits out any start-up dialog and is submitted exactly once.
  return [...args, '--', prompt]
}

export function mcpSettings({ url, token }: Pick<HookEndpoint, 'url' | 'token'>): object {
  const headers = { Authorization: `Bearer ${token}` }
  return { mcpServers: { [MCP_SERVER]: { type: 'http', url, headers, alwaysLoad: true } } }
}
