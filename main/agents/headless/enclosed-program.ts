import fs from 'node:fs'
import path from 'node:path'
import { msg, type Message } from '#contract/message'
import { inEnglish } from '#contract/messages/render'
import type { Environment } from '../../system/environment'
import type { Disposable } from '../../system/lifecycle'
import { oneLine } from '../../system/text'
import type { AgentLaunch } from '../adapter'
import { writeSettings, type HookServer } from '../hook-server'
import type { AgentSandbox } from '../sandbox/agent-sandbox'
import { guardedFolders, homeOf } from '../sandbox/boundary'
import { enclosed } from '../sandbox/enclose'
import { Enclosure } from '../sandbox/enclosure/enclosure'
import type { Needs } from '../sandbox/enclosure/needs'
import type { Policy } from '../sandbox/policy'
import { REFUSED_WRITE, refusedFolders, refusedHosts, refusedPorts } from '../sandbox/refusals'
import { foldersIn, readAtStart, sandboxRule } from '../sandbox/rules'
import type { Outcome, Turn } from './protocol'

/** How programs report a closed port, and a connection that did not use the proxy. */
const NO_NETWORK = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|network is unreachable/i

/** A working agent whose whole program runs in the sandbox. */
export class EnclosedProgram implements Disposable {
  private current: { rulesAtStart: string; policyFile: string } | undefined
  private readonly enclosure: Enclosure

  constructor(
    needs: Needs,
    private readonly sandbox: AgentSandbox,
    private readonly launch: Pick<AgentLaunch, 'environment' | 'stateFolder'>,
    private readonly hooks: HookServer,
  ) {
    this.enclosure = new Enclosure(needs, launch.environment, launch.stateFolder)
  }

  async enclose(turn: Turn): Promise<Turn> {
    const { enclosure, sandbox } = this
    const openings = enclosure.prepare(turn.file, foldersIn(sandbox.rules))
    const rulesAtStart = [readAtStart(sandbox.rules), openings.hosts].join()
    // A new policy would cut off the launcher that is running.
    if (this.current?.rulesAtStart !== rulesAtStart) {
      const policyFile = await sandbox.writePolicy(this.hooks, openings, enclosure.needs.unneeded)
      this.current = { rulesAtStart, policyFile }
    }
    return { ...inside(turn, enclosure.needs, this.current.policyFile), rulesAtStart }
  }

  /** Asks the user for the folders and local services that a turn failed on. True if they are open now. */
  async askToOpen(outcome: Outcome, signal: AbortSignal): Promise<boolean> {
    const rules = this.refusedIn(wordsOf(outcome))
    if (rules.some((rule) => this.opensOwnSettings(rule))) return false
    return rules.length > 0 && (await this.sandbox.request(rules, signal)) === true
  }

  explain(outcome: Outcome): Outcome {
    const rules = this.refusedIn(wordsOf(outcome))
    const isOwn = rules.some((rule) => this.opensOwnSettings(rule))
    return withRemedy(outcome, isOwn ? msg('sandbox.ownSettings') : remedyFor(rules))
  }

  /** No quick yes should open those, since they can hold code that later runs outside. */
  opensOwnSettings(rule: string): boolean {
    return foldersIn([rule]).some((folder) => this.enclosure.touchesSettings(folder))
  }

  withRealPaths(text: string): string {
    return this.enclosure.withRealPaths(text)
  }

  dispose(): void {
    this.enclosure.dispose()
  }

  private refusedIn(output: string): string[] {
    const { sandbox, launch } = this
    return sandbox
      .refusedIn(this.withRealPaths(output), launch.environment)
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
export function encloseReviewer(turn: Turn, enclosure: Enclosure, place: ReviewerPlace) {
  const { policy, environment, folder } = place
  const { needs } = enclosure
  const [cwd, policyFile] = [path.join(folder, 'empty'), path.join(folder, 'sandbox.json')]
  fs.mkdirSync(cwd)
  const openings = enclosure.prepare(turn.file, foldersIn(policy.rules))
  const readable = [...place.readable, ...(openings.readable ?? [])]
  const agent = { worktree: cwd, stateFolder: folder, ...openings, readable }
  writeSettings(policyFile, { ...policy, agent } satisfies Policy)
  return {
    cwd,
    turn: inside(turn, needs, policyFile),
    explain(outcome: Outcome): Outcome {
      const words = enclosure.withRealPaths(wordsOf(outcome))
      const closed = { home: homeOf(environment), guarded: guardedFolders(policy) }
      const rules = [refusedHosts(words), refusedPorts(words), refusedFolders(words, closed)].flat()
      if (foldersIn(rules).some((each) => enclosure.touchesSettings(each)))
        return withRemedy(outcome, msg('sandbox.ownSettings'))
      const unneeded = needs.unneeded?.map(sandboxRule) ?? []
      return withRemedy(outcome, remedyFor(rules.filter((rule) => !unneeded.includes(rule))))
    },
  }
}

function inside(turn: Turn, { unconfinedMode: mode }: Needs, policyFile: string): Turn {
  return {
    ...turn,
    ...enclosed(turn, policyFile),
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
