import { execFileSync } from 'node:child_process'
import path from 'node:path'
import { projectRoot } from '../support/build'
import { RunningCommand } from '../support/command'
import type { Sandbox } from '../support/sandbox'

/** Runs a step of packaging or installing with the developer's own npm settings, and gives its stdout. */
export function runStep(program: string, args: string[], cwd = projectRoot): string {
  // `npm test` points these at our own folder.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^npm_(config_(local_)?prefix|package_.*|lifecycle_.*)$/.test(name),
  )
  const folders = process.env.PATH.split(path.delimiter)
  const PATH = folders
    .filter((folder) => !folder.includes('node_modules/.bin'))
    .join(path.delimiter)
  const env = { ...Object.fromEntries(inherited), PATH }
  return execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' })
}

/** Starts an installed `wavedeck`, as a shell would. */
export function commandAt(file: string, sandbox: Sandbox) {
  return (args: string[], env: Record<string, string> = {}) => {
    const options = { cwd: sandbox.repo.path, env: { ...sandbox.env, ...env } }
    const command = new RunningCommand(file, args, options)
    sandbox.commands.push(command)
    return command
  }
}
