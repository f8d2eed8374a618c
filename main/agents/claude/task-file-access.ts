import type { Profile } from '../../specs/config'
import { isSamePath } from '../../system/files'
import type { HookOf } from './hook-payload'

export const EDITING_TOOLS = ['Edit', 'Write']

/**
 * Whether a profile's tools leave the agent no way to tick its boxes, so that the Edit tool must be
 * added.
 */
export function needsEditTool({ tools }: Profile): boolean {
  return tools !== null && !tools.some((tool) => EDITING_TOOLS.includes(tool))
}

/** Ticking a box needs no approval, and an Edit tool that was added for it may edit no other file. */
export function decideOnEdit(
  hook: HookOf<'PreToolUse'>,
  taskFile: string,
  profile: Profile,
): object | undefined {
  if (!EDITING_TOOLS.includes(hook.tool_name)) return undefined
  const file = hook.tool_input.file_path
  if (typeof file === 'string' && isSamePath(file, taskFile)) return { permissionDecision: 'allow' }
  if (!needsEditTool(profile)) return undefined
  return {
    permissionDecision: 'deny',
    permissionDecisionReason: `This task's profile is read-only. The only file that you may edit is ${taskFile}.`,
  }
}
