import os from 'node:os'
import { presetNamed } from '#contract/acp-presets'
import type { Diagnosis } from '#contract/fleet'
import { msg, type Message } from '#contract/message'
import { installedPresets } from '../agents/acp/installed'
import { BUILT_IN_AGENTS } from '../agents/built-in'
import { inspectCli, type AgentCli } from '../agents/installation'
import { findSupport } from '../agents/sandbox/support'
import { FORGES, unattended } from '../delivery/forge/cli'
import { INSTALL_GIT, isRecentEnough, readIdentity, SET_IDENTITY } from '../git/repository'
import { findProgram, type Environment } from '../system/environment'
import { explained, problemsOf, refusal } from '../system/problem'
import { ProcessTree } from '../system/processes/process-tree'
import { askProgram } from '../system/programs/run-program'
import { shellCommand } from '../system/programs/shell'
import { describeExit, PtyProcess, succeeded } from '../terminal/pty-process'

/** Looks at the programs that Wavedeck runs. It runs nothing of any repository, and never rejects. */
export async function runDoctor(
  environment: Environment,
  cwd = os.homedir(),
): Promise<Diagnosis[]> {
  const [git, terminal, agents, forges] = await Promise.all([
    examineGit(environment, cwd),
    examineTerminal(environment, cwd),
    Promise.all(
      Object.values(BUILT_IN_AGENTS).map(async (agent) => ({
        ...(await examineAgent(agent, environment, cwd)),
        isRequired: agent.isRequired,
      })),
    ),
    examineForges(unattended(environment), cwd),
  ])
  const presets = installedPresets(environment, cwd).map((id): Diagnosis => ({
    ...{ name: presetNamed(id)?.name ?? id, status: 'ok', version: null, remedy: null },
    message: msg('doctor.preset', { id }),
  }))
  return [
    { ...git, isRequired: true },
    ...terminal,
    ...agents,
    ...presets,
    examineSandbox(environment),
    ...forges,
  ]
}

/** Terminals come with Wavedeck, so they are mentioned only if one cannot be started. */
async function examineTerminal(environment: Environment, cwd: string): Promise<Diagnosis[]> {
  try {
    const launch = {
      ...shellCommand('exit 0', environment),
      cwd,
      environment,
      tree: new ProcessTree(),
    }
    const exit = await new PtyProcess(launch, { cols: 80, rows: 24 }, () => undefined).exited
    if (!succeeded(exit)) throw refusal(describeExit(exit))
    return []
  } catch (error) {
    return problemsOf(error).map(({ message, remedy }) => ({
      name: 'Terminal',
      status: 'error',
      version: null,
      ...(remedy ? { message, remedy } : explained('doctor.noTerminal', { why: message })),
    }))
  }
}

function examineSandbox(environment: Environment): Diagnosis {
  const support = findSupport(environment)
  const found = { name: 'Sandbox', version: null }
  if (support.isAvailable)
    return { ...found, status: 'ok', message: msg('sandbox.available'), remedy: null }
  const message = msg('sandbox.unavailable', { why: support.message })
  return { ...found, status: 'warning', message, remedy: support.remedy }
}

async function examineAgent(
  agent: AgentCli,
  environment: Environment,
  cwd: string,
): Promise<Diagnosis> {
  const { name } = agent
  const { found, version, isTooOld, breakage, loggedIn, remedy } = await inspectCli(
    agent,
    environment,
    cwd,
  )
  if (found && !breakage && !isTooOld && loggedIn !== false) {
    const message = loggedIn ? msg('doctor.loggedIn') : msg('doctor.loginUnknown')
    return { name, status: 'ok', version, message, remedy }
  }
  const fault =
    breakage ?? msg(isTooOld ? 'doctor.tooOld' : found ? 'doctor.loggedOut' : 'doctor.notOnPath')
  if (agent.isRequired) return { name, status: 'error', version, message: fault, remedy }
  return {
    name,
    status: 'warning',
    version,
    message: msg('doctor.optionalAgent', { fault }),
    remedy,
  }
}

async function examineGit(environment: Environment, cwd: string): Promise<Diagnosis> {
  const version = await versionOf('git', environment, cwd)
  const fault = (message: Message, remedy: Message): Diagnosis => ({
    name: 'Git',
    status: 'error',
    version,
    message,
    remedy,
  })
  if (version === null) return fault(msg('doctor.notOnPath'), INSTALL_GIT)
  if (!isRecentEnough(version)) return fault(msg('doctor.tooOld'), INSTALL_GIT)
  const identity = await readIdentity({ folder: cwd, environment }).catch(() => undefined)
  if (!identity) return { ...fault(msg('doctor.noIdentity'), SET_IDENTITY), status: 'warning' }
  return {
    name: 'Git',
    status: 'ok',
    version,
    message: msg('doctor.identity', { identity }),
    remedy: null,
  }
}

/** Most people use one forge, so a program that is missing is a fault only if both are. */
async function examineForges(environment: Environment, cwd: string): Promise<Diagnosis[]> {
  const installed = Object.values(FORGES).flatMap((each) => {
    const file = findProgram(each.program, environment, cwd)
    return file ? { ...each, file } : []
  })
  if (installed.length === 0) {
    const sites = { gh: FORGES.github.site, glab: FORGES.gitlab.site }
    const missing = explained('doctor.noForge', sites)
    return [{ name: 'GitHub CLI', version: null, status: 'warning', ...missing }]
  }
  return Promise.all(
    installed.map(async ({ forge, program, file }): Promise<Diagnosis> => {
      const found = { name: `${forge} CLI`, version: await versionOf(program, environment, cwd) }
      if ((await askProgram(file, ['auth', 'status'], { environment, cwd })).ok)
        return { ...found, status: 'ok', message: msg('doctor.loggedIn'), remedy: null }
      return { ...found, status: 'warning', ...explained('doctor.forgeLoggedOut', { program }) }
    }),
  )
}

async function versionOf(
  name: string,
  environment: Environment,
  cwd: string,
): Promise<string | null> {
  const program = findProgram(name, environment, cwd)
  const answer = program && (await askProgram(program, ['--version'], { environment, cwd }))
  return answer ? (/\d+\.\d+(\.\d+)?/.exec(answer.stdout + answer.stderr)?.[0] ?? null) : null
}
