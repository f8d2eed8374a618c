import path from 'node:path'
import type { DialogAnswer } from '#contract/dialog'
import { joined, msg } from '#contract/message'
import type { Profile } from '../../specs/config/model'
import type { Environment } from '../../system/environment'
import { parseJson } from '../../system/json'
import { Emitter, type Disposable, type Event } from '../../system/lifecycle'
import { writeSettings, type HookServer } from '../hook-server'
import { boundaryAround, guardedFolders, homeOf, type Boundary } from './boundary'
import { hostRequestSchema, type Openings, type Policy } from './policy'
import { refusalWords, refusedFolders, refusedPorts } from './refusals'
import { foldersIn, hostsIn, sandboxRule } from './rules'
import type { Sandbox } from './sandbox'

/** One agent's place in the project's sandbox, through all its restarts. */
export class AgentSandbox implements Disposable {
  private readonly allowed = new Set<string>()
  private readonly denied = new Map<string, string>()
  private readonly told = new Set<string>()
  private readonly widened = new Emitter<string[]>()
  private readonly refusedHost = new Emitter<string>()
  private endpoint: Disposable | undefined
  /** Its program reads the boundary only when it starts, and the user has opened these since. */
  readonly onDidWiden = this.widened.event
  /** What the user said against a host. The connection that waited for it has no room for words. */
  readonly onDidRefuseHost = this.refusedHost.event
  readonly onDidChange: Event<void>

  constructor(
    private readonly sandbox: Sandbox,
    private readonly place: NonNullable<Policy['agent']>,
    private readonly profile: Profile,
  ) {
    this.onDidChange = sandbox.requests.onDidChange
  }

  get policy(): Policy {
    return { ...this.sandbox.policy(this.rules), agent: this.place }
  }

  get rules(): string[] {
    return [...new Set([...this.sandbox.projectRules, ...this.allowed])]
  }

  get allowRules(): string[] {
    return this.sandbox.allowRules(this.profile)
  }

  get coversChecks(): boolean {
    return this.sandbox.coversChecks
  }

  get waitsFor() {
    return this.sandbox.requests.of(this)
  }

  boundaryForClaude(environment: Environment): Boundary {
    const boundary = boundaryAround(this.place.worktree, this.policy, environment, {
      forClaude: true,
    })
    boundary.prepare()
    return boundary
  }

  /**
   * The rules that would open the folders and services which a command failed on. The task's own
   * port needs no rule.
   */
  refusedIn(output: string, environment: Environment): string[] {
    const guarded = guardedFolders(this.policy)
    const ownPort = sandboxRule(`127.0.0.1:${environment.WAVEDECK_PORT}`)
    return [
      ...refusedFolders(output, { home: homeOf(environment), guarded }),
      ...refusedPorts(output).filter((rule) => rule !== ownPort),
    ]
  }

  /** Asks the user, once. Gives true, or what they said against it. Undefined if `signal` aborts first. */
  async request(
    rules: string[],
    signal: AbortSignal,
    evidence: string[] = [],
  ): Promise<true | string | undefined> {
    const open = rules.filter((rule) => !this.rules.includes(rule))
    if (open.length === 0) return true
    if (open.every((rule) => this.denied.has(rule))) return this.denied.get(open[0] ?? '')
    const [hosts, folders] = [hostsIn(open), foldersIn(open)]
    const text = joined(
      [
        ...(hosts.length > 0 ? [msg('sandbox.asksForHost', { hosts })] : []),
        ...(folders.length > 0 ? [msg('sandbox.asksForFolder', { folders })] : []),
      ],
      'clauses',
    )
    const reason = { code: 'permission', text } as const
    const answer = await this.sandbox.request(this, { rules: open, reason, evidence }, signal)
    for (const rule of open) {
      if (answer === true) this.allowed.add(rule)
      else if (answer !== undefined) this.denied.set(rule, answer)
    }
    return answer
  }

  answer(dialog: string, answer: DialogAnswer): void {
    this.sandbox.requests.answer(dialog, answer)
  }

  setPaused(isPaused: boolean): void {
    this.sandbox.requests.setPaused(this, isPaused)
  }

  restartWith(rules: string[]): void {
    this.widened.fire(rules)
  }

  /** For a program that is started through Wavedeck's launcher, which asks here for each host that the file lacks. */
  async writePolicy(
    hooks: HookServer,
    openings: Openings = {},
    unneeded: string[] = [],
  ): Promise<string> {
    this.endpoint?.dispose()
    const endpoint = await hooks.register(async (body, abandoned) => {
      const host = parseJson(body, hostRequestSchema)?.host ?? ''
      const rule = sandboxRule(host)
      if (unneeded.includes(host)) return { isAllowed: this.rules.includes(rule) }
      const answer = hostsIn([rule]).length > 0 && (await this.request([rule], abandoned))
      if (typeof answer === 'string' && answer.trim() && !this.told.has(rule)) {
        this.told.add(rule)
        this.refusedHost.fire(refusalWords([rule], answer))
      }
      return { isAllowed: answer === true }
    })
    this.endpoint = endpoint
    const file = path.join(this.place.stateFolder, 'sandbox.json')
    const { url, token } = endpoint
    writeSettings(file, {
      ...this.policy,
      agent: { ...this.place, ...openings, endpoint: { url, token } },
    })
    return file
  }

  dispose(): void {
    this.endpoint?.dispose()
    this.widened.dispose()
    this.refusedHost.dispose()
  }
}
