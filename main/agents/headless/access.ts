import { EDITING_TOOLS, type Profile } from '../../specs/config/model'

/** What an agent may do with nobody there to approve it. It may always read, and tick its boxes. */
export interface Access {
  /** The CLI's own checks are off. */
  unrestricted: boolean
  edit: boolean
  /** Commands that it may run, where `*` stands for any text. */
  commands: string[]
}

export const READ_ONLY: Access = { unrestricted: false, edit: false, commands: [] }

const ACCEPTS_EDITS = ['acceptEdits', 'auto']

/** Reads a profile, which is in Claude Code's terms. Whatever would need an approval is refused. */
export function accessOf(
  { permissionMode, tools, allow }: Profile,
  ofProject: string[] = [],
): Access {
  if (permissionMode === 'plan') return READ_ONLY
  const hasEditor = tools?.some((tool) => EDITING_TOOLS.includes(tool)) ?? true
  const hasShell = tools?.includes('Bash') ?? true
  if (permissionMode === 'bypassPermissions')
    return { unrestricted: hasEditor && hasShell, edit: hasEditor, commands: hasShell ? ['*'] : [] }

  const acceptsEdits =
    ACCEPTS_EDITS.includes(permissionMode) ||
    allow.some((rule) => EDITING_TOOLS.includes(rule.trim()))
  return {
    unrestricted: false,
    edit: hasEditor && acceptsEdits,
    commands: hasShell ? [...new Set([...allow, ...ofProject].flatMap(commandsOf))] : [],
  }
}

/** Whether it may run any command that stays in the sandbox. Such a command can edit the worktree too. */
export function runsFreely(profile: Profile): boolean {
  const hasShell = profile.tools?.includes('Bash') ?? true
  return ACCEPTS_EDITS.includes(profile.permissionMode) && hasShell && accessOf(profile).edit
}

export function commandsOf(rule: string): string[] {
  if (rule.trim() === 'Bash') return ['*']
  const pattern = /^Bash\((.+)\)$/s.exec(rule.trim())?.[1]?.trim()
  if (!pattern) return []
  // `npm test *` and the older `npm test:*` also cover `npm test` alone.
  const prefix = /^(.+)[ :]\*$/s.exec(pattern)?.[1]
  return prefix ? [prefix, `${prefix} *`] : [pattern]
}
