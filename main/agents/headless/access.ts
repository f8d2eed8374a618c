import { EDITING_TOOLS, type Profile } from '../../specs/config/model'

/** What an agent may do. It may always read, and tick its boxes. */
export interface Access {
  /** The CLI's own checks are off. */
  unrestricted: boolean
  /** An agent whose profile lacks one of these tools cannot even ask to use it. */
  hasEditor: boolean
  hasShell: boolean
  /** It may edit its worktree without asking. */
  edit: boolean
}

export const READ_ONLY: Access = {
  unrestricted: false,
  hasEditor: false,
  hasShell: false,
  edit: false,
}

const ACCEPTS_EDITS = ['acceptEdits', 'auto']

/** Reads a profile, which is in Claude Code's terms. */
export function accessOf({ permissionMode, tools, allow }: Profile): Access {
  if (permissionMode === 'plan') return READ_ONLY
  const hasEditor = tools?.some((tool) => EDITING_TOOLS.includes(tool)) ?? true
  const hasShell = tools?.includes('Bash') ?? true
  const bypasses = permissionMode === 'bypassPermissions'
  const acceptsEdits =
    bypasses ||
    ACCEPTS_EDITS.includes(permissionMode) ||
    allow.some((rule) => EDITING_TOOLS.includes(rule.trim()))
  return {
    unrestricted: bypasses && hasEditor && hasShell,
    hasEditor,
    hasShell,
    edit: hasEditor && acceptsEdits,
  }
}

/** Whether it may run any command that stays in the sandbox. Such a command can edit the worktree too. */
export function runsFreely(profile: Profile): boolean {
  const { hasShell, edit } = accessOf(profile)
  return ACCEPTS_EDITS.includes(profile.permissionMode) && hasShell && edit
}

/** The patterns of the commands that a rule allows, where `*` stands for any text. */
export function commandsOf(rule: string): string[] {
  if (rule.trim() === 'Bash') return ['*']
  const pattern = /^Bash\((.+)\)$/s.exec(rule.trim())?.[1]?.trim()
  if (!pattern) return []
  // `npm test *` and the older `npm test:*` also cover `npm test` alone.
  const prefix = /^(.+)[ :]\*$/s.exec(pattern)?.[1]
  return prefix ? [prefix, `${prefix} *`] : [pattern]
}
