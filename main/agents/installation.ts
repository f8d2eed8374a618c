import path from 'node:path'
import type { BuiltInAgentId } from '#contract/agents'
import type { Message } from '#contract/message'
import { findProgram, type Environment } from '../system/environment'
import { environmentError, explained, type Explanation } from '../system/problem'
import { askProgram, type ProgramResult } from '../system/programs/run-program'
import { oneLine } from '../system/text'

const PROBE_TIMEOUT_MS = 20_000

/** Runs the CLI with these arguments. It never rejects: a CLI that cannot say gives no output. */
export type Probe = (...args: string[]) => Promise<ProgramResult>

/** An agent's program, as the user installs it and logs in to it. */
export interface InstalledCli {
  /** Also the name of its program. */
  id: BuiltInAgentId
  name: string
  npmPackage: string
  /** Older versions are refused. */
  oldestVersion?: string
  /** What to do about being logged out, as the start of a sentence. */
  howToLogIn: Message
  /** Null where only its first request can tell. */
  isLoggedIn(probe: Probe, environment: Environment, cwd: string): Promise<boolean | null>
}

export interface Installation {
  found: boolean
  version: string | null
  isTooOld: boolean
  /** Why it cannot start, if it cannot. */
  breakage?: Message
  loggedIn: boolean | null
  /** Null where nothing is known to be wrong. */
  remedy: Message | null
}

export function findCli(cli: InstalledCli, environment: Environment, cwd: string): string {
  const program = findProgram(cli.id, environment, cwd)
  if (program) return program
  throw environmentError(notInstalled(cli))
}

/**
 * Throws if the CLI is missing, broken, too old or clearly logged out. If it cannot tell, the agent's first
 * request will.
 */
export async function checkCli(
  cli: InstalledCli,
  environment: Environment,
  cwd: string,
): Promise<void> {
  const probe = probeOf(findCli(cli, environment, cwd), environment, cwd)
  const [answer, isLoggedIn] = await Promise.all([
    cli.oldestVersion ? probe('--version') : undefined,
    cli.isLoggedIn(probe, environment, cwd),
  ])
  const unfit = answer && (broken(cli, answer) ?? tooOld(cli, versionIn(answer)))
  const fault = unfit ?? (isLoggedIn === false ? loggedOut(cli) : undefined)
  if (fault) throw environmentError(fault)
}

export async function inspectCli(
  cli: InstalledCli,
  environment: Environment,
  cwd: string,
): Promise<Installation> {
  const program = findProgram(cli.id, environment, cwd)
  if (!program)
    return {
      found: false,
      version: null,
      isTooOld: false,
      loggedIn: null,
      remedy: notInstalled(cli).remedy,
    }
  // A CLI that is started in a project may load that project's plugins.
  const probe = probeOf(program, environment, path.parse(cwd).root)
  const answer = await probe('--version')
  const version = versionIn(answer)
  const fault = broken(cli, answer)
  if (fault) {
    const { message: breakage, remedy } = fault
    return { found: true, version, isTooOld: false, breakage, loggedIn: null, remedy }
  }
  const outdated = tooOld(cli, version)
  const loggedIn = await cli.isLoggedIn(probe, environment, cwd)
  return {
    found: true,
    version,
    isTooOld: outdated !== undefined,
    loggedIn,
    remedy: outdated?.remedy ?? (loggedIn === false ? loggedOut(cli).remedy : null),
  }
}

function probeOf(program: string, environment: Environment, cwd: string): Probe {
  return (...args) => askProgram(program, args, { environment, cwd, timeoutMs: PROBE_TIMEOUT_MS })
}

function versionIn({ stdout }: ProgramResult): string | null {
  return /\d+\.\d+\.\d+\S*/.exec(stdout)?.[0] ?? null
}

/** npm 12 skips install scripts, which leaves some CLIs as a placeholder that only prints an error. */
function broken(
  { name, npmPackage }: InstalledCli,
  answer: ProgramResult,
): Explanation | undefined {
  const [output] = answer.stderr.trim().split('\n')
  if (answer.ok || !output) return undefined
  return explained('agent.broken', { agent: name, npmPackage, output: oneLine(output) })
}

function tooOld(cli: InstalledCli, version: string | null): Explanation | undefined {
  const { name: agent, npmPackage, oldestVersion: oldest } = cli
  if (!version || !oldest || version.localeCompare(oldest, 'en', { numeric: true }) >= 0)
    return undefined
  return explained('agent.tooOld', { agent, version, oldest, npmPackage })
}

function notInstalled({ id, name, npmPackage }: InstalledCli): Explanation {
  return explained('agent.notInstalled', { agent: name, npmPackage, program: id })
}

function loggedOut({ name, howToLogIn }: InstalledCli): Explanation {
  return explained('agent.loggedOut', { agent: name, howToLogIn })
}

/** A built-in agent, as `doctor` and `init` know it. */
export interface AgentCli extends InstalledCli {
  /** Makes `doctor` fail, and not only warn, if the agent cannot run. */
  isRequired?: boolean
  /** Lets `init` and `update` give it Wavedeck's slash commands. */
  slashCommands?: SlashCommandFormat
}

/** Where a program looks for slash commands, and how it wants them written. */
export interface SlashCommandFormat {
  /** Relative to the project, with `*` for the command. Codex's is relative to its own home. */
  file: string
  /** What the user types. */
  invocation: string
  /** Paths that show that a project uses it. */
  signs: string[]
  /** The front matter that it reads. With none, the file has no front matter. */
  fields: ('name' | 'description' | 'argument-hint')[]
  fixedFields?: Record<string, string | boolean | string[]>
  /** What it replaces with the user's input. Other tools append that to the prompt. */
  placeholder?: string
  /** Where cc-spec wrote its own commands. */
  ccSpecFile: string
  /** What the user should know before relying on the files. */
  caveat?: Message
}
