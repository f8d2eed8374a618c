import os from 'node:os'
import type { Diagnosis } from '#contract/fleet'
import { INSTALL_GIT, isRecentEnough, readIdentity, SET_IDENTITY } from '../git/repository'
import { findProgram, type Environment } from '../system/environment'
import { askProgram } from '../system/run-program'

/** Looks at the programs that Wavedeck runs. It runs nothing of any repository, and never rejects. */
export function runDoctor(environment: Environment, cwd = os.homedir()): Promise<Diagnosis[]> {
  return Promise.all([examineGit(environment, cwd), examineGh(environment, cwd)])
}

async function examineGit(environment: Environment, cwd: string): Promise<Diagnosis> {
  const version = await versionOf('git', environment, cwd)
  const fault = (message: string, remedy: string): Diagnosis => ({
    name: 'Git',
    status: 'error',
    version,
    message,
    remedy,
  })
  if (version === null) return fault('It is not on the PATH.', INSTALL_GIT)
  if (!isRecentEnough(version)) return fault('It is too old.', INSTALL_GIT)
  const identity = await readIdentity({ folder: cwd, environment }).catch(() => undefined)
  if (!identity)
    return { ...fault('It does not know who you are.', SET_IDENTITY), status: 'warning' }
  return { name: 'Git', status: 'ok', version, message: `Commits as ${identity}.`, remedy: null }
}

async function examineGh(environment: Environment, cwd: string): Promise<Diagnosis> {
  const version = await versionOf('gh', environment, cwd)
  const found = { name: 'GitHub CLI', version }
  const program = findProgram('gh', environment, cwd)
  if (!program)
    return {
      ...found,
      status: 'warning',
      message: 'It is not on the PATH. Only pull requests need it.',
      remedy: 'Install it from https://cli.github.com.',
    }
  if ((await askProgram(program, ['auth', 'status'], { environment, cwd })).ok)
    return { ...found, status: 'ok', message: 'Logged in.', remedy: null }
  return {
    ...found,
    status: 'warning',
    message: 'It is not logged in, or cannot reach its host. Only pull requests need it.',
    remedy: 'Run `gh auth login`.',
  }
}

async function versionOf(
  name: string,
  environment: Environment,
  cwd: string,
): Promise<string | null> {
  const program = findProgram(name, environment, cwd)
  const answer = program && (await askProgram(program, ['--version'], { environment, cwd }))
  return answer ? (/\d+\.\d+(\.\d+)?/.exec(answer.output)?.[0] ?? null) : null
}
