import type { AgentLaunch } from '../../adapter'
import type { Hook } from './hook-payload'

type Launch = Pick<AgentLaunch, 'profile' | 'planMode'>

export function modeArguments({ profile: { permissionMode }, planMode }: Launch): string[] {
  if (!planMode?.isOn()) return [`--permission-mode=${permissionMode}`]
  // Claude Code can switch to skipping permissions only if it was started with this flag.
  const bypassFlags =
    permissionMode === 'bypassPermissions' ? ['--allow-dangerously-skip-permissions'] : []
  return ['--permission-mode=plan', ...bypassFlags]
}

/**
 * The answer that approves a plan. Claude Code closes its dialog only if the answer repeats the
 * input, and asks before every edit unless it also sets the mode.
 */
export function approval(updatedInput: object, { profile: { permissionMode } }: Launch): object {
  const renamed: Partial<Record<string, string>> = { plan: 'acceptEdits', manual: 'default' }
  const mode = renamed[permissionMode] ?? permissionMode
  const updatedPermissions = [{ type: 'setMode', mode, destination: 'session' }]
  return { behavior: 'allow', updatedInput, updatedPermissions }
}

/** The user may also leave plan mode in the terminal, so it is the mode that is watched, and not the approval. */
export function followMode(hook: Hook, { planMode }: Launch): void {
  const isOut = Boolean(hook.permission_mode) && hook.permission_mode !== 'plan'
  if (isOut && hook.agent_id === undefined && planMode?.isOn()) planMode.onLeft()
}
