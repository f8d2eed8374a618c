import type { OwnRules } from '../agents/claude/own-settings'
import { isCovered, mayConcern, ruleFor, type ToolUse } from '../agents/permission-rules'
import type { Profile } from '../specs/config/keys/profiles'

export type Right = 'allowed' | 'ask' | 'denied'

/** Letting an executor work that runs commands of its own choosing. */
export const SANDBOXED_EXECUTOR = 'Delegate'

const KINDS: Record<string, string[]> = { Write: ['Edit', 'Write'], [SANDBOXED_EXECUTOR]: ['Bash'] }

/**
 * Whether the lead could have made this call itself. Where we cannot be sure how Claude Code reads
 * one of the user's rules, the user is asked.
 */
export function rightFor(use: ToolUse, profile: Profile, own: OwnRules): Right {
  const right = rightByRules(use, profile, own)
  return right === 'ask' && profile.permissionMode === 'dontAsk' ? 'denied' : right
}

/** Inside the worktree, and not one that Claude Code always asks about. */
export function isOrdinaryFile(use: ToolUse): boolean {
  return ruleFor(use) === 'Edit(./**)'
}

function rightByRules(
  use: ToolUse,
  { permissionMode, tools, allow }: Profile,
  own: OwnRules,
): Right {
  const { tool, input } = use
  const kinds = KINDS[tool] ?? [tool]
  const isOfKind = (rule: string) => kinds.includes(rule.replace(/\(.*/s, ''))
  const concerns = (rule: string) =>
    typeof input.command === 'string' ? mayConcern(rule, input.command) : kinds.includes(rule)
  const isOffered = tools === null || tools.some(isOfKind)
  if (!isOffered || own.deny.some(concerns) || (permissionMode === 'plan' && tool !== 'Read'))
    return 'denied'

  // A rule about some paths, or about the commands that an executor might choose, may or may not apply.
  const isInDoubt =
    tool === 'Bash' ? own.ask.some(concerns) : [...own.deny, ...own.ask].some(isOfKind)
  if (isInDoubt) return 'ask'
  if (permissionMode === 'bypassPermissions' || tool === 'Read') return 'allowed'

  const rules = [...allow, ...own.allow]
  const isAllowedWholly = rules.some((rule) => kinds.includes(rule))
  if (tool !== 'Write') return isAllowedWholly || isCovered(use, rules) ? 'allowed' : 'ask'
  return isOrdinaryFile(use) &&
    (isAllowedWholly || ['acceptEdits', 'auto'].includes(permissionMode))
    ? 'allowed'
    : 'ask'
}
