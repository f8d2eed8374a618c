import type { Config } from '../../specs/config/model'

/** These fill a folder that works wherever it lies. pnpm and uv have a store of their own, and write their path into it. */
const INSTALLER = String.raw`npm (?:ci|install|i)|yarn(?: install)?|bun install|composer install`
/** The installer with plain flags, and then whatever runs after it has passed. */
const LEADING_INSTALL = new RegExp(
  String.raw`^((?:${INSTALLER})(?: +--?[\w=:./,@-]+)*) *(?:$|(?:&&|\n)(?![^]*\|\|)([^]*))`,
)

/** Divides a set-up into the part whose result can be cloned, and the part that runs in every worktree. */
export function splitSetup(
  command: string,
  warm: Config['worktree']['warm'],
): { install: string | null; rest: string | null } {
  if (warm) return { install: command, rest: null }
  const [, install, rest = ''] = (warm !== false && LEADING_INSTALL.exec(command.trim())) || []
  return install ? { install, rest: rest.trim() || null } : { install: null, rest: command }
}
