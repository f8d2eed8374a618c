import fs from 'node:fs'
import path from 'node:path'
import { msg, type Message } from '#contract/message'
import { inEnglish } from '#contract/messages/render'
import type { Environment } from '../../system/environment'
import { isInside } from '../../system/files'
import { oneLine } from '../../system/text'
import type { AgentLaunch } from '../adapter'
import { writeSettings, type HookServer } from '../hook-server'
import type { AgentSandbox } from '../sandbox/agent-sandbox'
import { guardedFolders, homeOf } from '../sandbox/boundary'
import { enclosed } from '../sandbox/enclose'
import { prepareEnclosure, settingsFoldersOf, type Needs } from '../sandbox/enclosure'
import { ON_THIS_COMPUTER } from '../sandbox/network-prelude'
import type { Policy } from '../sandbox/policy'
import { REFUSED_WRITE, refusedFolders, refusedHosts, refusedPorts } from '../sandbox/refusals'
import { foldersIn, hostsIn, sandboxRule } from '../sandbox/rules'
import type { Outcome, Turn } from './protocol'

/** How programs report a closed port, and a connection that did not use the proxy. */
const NO_NETWORK = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|network is unreachable/i

/** A working agent whose whole program runs in the sandbox. */
export class EnclosedProgram {
  private current: { rulesAtStart: string; policyFile: string; variables: Environment } | undefined

  constructor(
    private readonly needs: Needs,
    private readonly sandbox: AgentSandbox,
    private readonly launch: Pick<AgentLaunch, 'environment' | 'stateFolder'>,
    private readonly hooks: HookServer,
  ) {}

  async enclose(turn: Turn): Promise<Turn> {
    const { needs, sandbox } = this
    const { environment, stateFolder: folder } = this.launch
    // The launcher asks for any other host as it is needed.
    const ports = hostsIn(sandbox.rules).filter((host) => ON_THIS_COMPUTER.test(host))
    const { openings, variables } = prepareEnclosure(needs, { ...turn, environment, folder })
    const rulesAtStart = [foldersIn(sandbox.rules), ports, openings.writable].join()
    // A new policy would cut off the launcher that is running.
    if (this.current?.rulesAtStart !== rulesAtStart) {
      const policyFile = await sandbox.writePolicy(this.hooks, openings, needs.unneeded)
      this.current = { rulesAtStart, policyFile, variables }
    }
    return { ...inside(turn, needs, this.current), rulesAtStart }
  }

  /** Asks the user for the folders and local services that a turn failed on. True if they are open now. */
  async askToOpen(outcome: Outcome, signal: AbortSignal): Promise<boolean> {
    const rules = this.refusedIn(outcome)
    if (this.opensOwnSettings(rules)) return false
    return rules.length > 0 && (await this.sandbox.request(rules, signal)) === true
  }

  explain(outcome: Outcome): Outcome {
    const rules = this.refusedIn(outcome)
    const remedy = this.opensOwnSettings(rules) ? msg('sandbox.ownSettings') : remedyFor(rules)
    return withRemedy(outcome, remedy)
  }

  /** No quick yes should open those, since they can hold code that later runs outside. */
  private opensOwnSettings(rules: string[]): boolean {
    const own = settingsFoldersOf(this.needs, this.launch.environment)
    return foldersIn(rules).some((folder) =>
      own.some((each) => isInside(each, folder) || isInside(folder, each)),
    )
  }

  private refusedIn(outcome: Outcome): string[] {
    const { sandbox, launch } = this
    return sandbox
      .refusedIn(wordsOf(outcome), launch.environment)
      .filter((rule) => !sandbox.rules.includes(rule))
  }
}

interface ReviewerPlace {
  policy: Policy
  environment: Environment
  /** For this verdict alone. */
  folder: string
  readable: string[]
}

/** A reviewer can write to an empty folder in place of a worktree, and has nobody to ask for more. */
export function encloseReviewer(turn: Turn, needs: Needs, place: ReviewerPlace) {
  const { policy, environment, folder, readable } = place
  const [cwd, policyFile] = [path.join(folder, 'empty'), path.join(folder, 'sandbox.json')]
  fs.mkdirSync(cwd)
  const { openings, variables } = prepareEnclosure(needs, { ...turn, environment, folder })
  const agent = { worktree: cwd, stateFolder: folder, ...openings, readable }
  writeSettings(policyFile, { ...policy, agent } satisfies Policy)
  return {
    cwd,
    turn: inside(turn, needs, { policyFile, variables }),
    explain(outcome: Outcome): Outcome {
      const words = wordsOf(outcome)
      const closed = { home: homeOf(environment), guarded: guardedFolders(policy) }
      const rules = [refusedHosts(words), refusedPorts(words), refusedFolders(words, closed)]
      const unneeded = needs.unneeded?.map(sandboxRule) ?? []
      return withRemedy(outcome, remedyFor(rules.flat().filter((rule) => !unneeded.includes(rule))))
    },
  }
}

function inside(
  turn: Turn,
  { unconfinedMode: mode }: Needs,
  start: { policyFile: string; variables: Environment },
): Turn {
  const variables = { ...turn.variables, ...start.variables }
  return {
    ...turn,
    ...enclosed(turn, start.policyFile),
    variables,
    session: { ...turn.session, ...(mode && { mode }) },
  }
}

function wordsOf(outcome: Outcome): string {
  if (outcome.kind === 'failed')
    return `${inEnglish(outcome.failure.message)}\n${outcome.log ?? ''}`
  return outcome.kind === 'crashed' ? outcome.log : ''
}

function remedyFor(rules: string[]): Message {
  return rules.length > 0 ? msg('sandbox.refusedProgram', { rules }) : msg('sandbox.mayBeCause')
}

/** A crash that the sandbox caused becomes a failure, since starting again would not help. */
function withRemedy(outcome: Outcome, remedy: Message): Outcome {
  if (outcome.kind === 'failed' && ['other', 'logged_out'].includes(outcome.failure.cause))
    return { ...outcome, failure: { ...outcome.failure, remedy } }
  const line =
    outcome.kind === 'crashed' &&
    outcome.log.split('\n').find((each) => REFUSED_WRITE.test(each) || NO_NETWORK.test(each))
  if (!line) return outcome
  return {
    kind: 'failed',
    failure: { cause: 'other', message: oneLine(line), resetsAt: null, remedy },
  }
}
