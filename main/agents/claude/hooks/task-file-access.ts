import { EDITING_TOOLS, isReadOnly, type Profile } from '../../../specs/config/model'
import { isSamePath } from '../../../system/files'
import type { HookOf } from './hook-payload'

/** Ticking a box needs no approval, and an Edit tool that was added for it may edit no other file. */
export function decideOnEdit(
  hook: HookOf<'PreToolUse'>,
  taskFile: string,
  profile: Profile,
): object | undefined {
  if (!EDITING_TOOLS.includes(hook.tool_name)) return undefined
  const file = hook.tool_input.file_path
  if (typeof file === 'string' && isSamePath(file, taskFile)) return { permissionDecision: 'allow' }
  if (!isReadOnly(profile)) return undefined
  return {
    permissionDecision: 'deny',
    permissionDecisionReason: `This task's profile is read-only. The only file that you may edit is ${taskFile}.`,
  }
}
