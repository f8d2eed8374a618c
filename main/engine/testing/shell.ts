import { execFileSync } from 'node:child_process'

/** Runs a script as a fake agent would: in its worktree, with its environment. */
export const shell = ({ launch }, script) =>
  String(
    execFileSync('sh', ['-ec', script], {
      cwd: launch.cwd,
      env: launch.environment,
      stdio: 'pipe',
    }),
  )
