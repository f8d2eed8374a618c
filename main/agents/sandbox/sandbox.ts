import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import type { SandboxStatus } from '#contract/task'
import { guardHooks } from '../../git/process/hook-guard'
import { skipsPermissions, type Config, type Profile } from '../../specs/config/model'
import { userEnvironment, type Environment } from '../../system/environment'
import { writeFileAtomic } from '../../system/files'
import type { Disposable } from '../../system/lifecycle'
import type { Program } from '../../system/programs/shell'
import type { ProjectStore } from '../../system/project-store'
import { readOwnRules } from '../claude/own-settings'
import type { ProjectPermissions } from '../permissions'
import { AccessRequests, type Wish } from './access-requests'
import { homeOf } from './boundary'
import { enclosed } from './enclose'
import { writeHookWrappers } from './hook-wrappers'
import type { Policy } from './policy'
import { findRegistries } from './registries'
import { CHECKS_OUTSIDE, isSandboxRule } from './rules'
import { findSupport, type Support } from './support'

const ANY_COMMAND = /^Bash(\(:?\*\))?$/
/** In these permission modes the user approves each command, and expects it to run unchanged. */
const ASKS_FOR_ALL = ['default', 'manual']

/** One project's sandbox: whether there is one, who is in it, and what the user has opened. */
export class Sandbox implements Disposable {
  readonly requests: AccessRequests
  /** What was allowed once. Checks have it too, or they could not pass on the work that needed it. */
  private readonly allowedOnce = new Set<string>()
  private readonly folder: string
  private readonly hookGuard: Disposable
  private environment = userEnvironment()
  private found: Support | undefined
  private isUsed: boolean
  private readonly written = new Map<string, string>()

  constructor(
    private readonly store: ProjectStore,
    private readonly settings: { readonly config: Config },
    private readonly permissions: ProjectPermissions,
  ) {
    this.requests = new AccessRequests(permissions)
    this.folder = store.file('sandbox')
    this.isUsed = fs.existsSync(this.folder)
    this.hookGuard = guardHooks(store.root, () => this.hookWrappers())
  }

  /**
   * Decides for an agent that is about to start. From the first that is inside, so are the project's checks,
   * set-up and Git hooks: they run its code, also after it has been merged.
   */
  admit(
    canBeInside: boolean,
    profile: Profile,
    environment: Environment,
    { isClaude = true, isWhole = false } = {},
  ): SandboxStatus {
    if (!canBeInside || !this.settings.config.sandbox) return 'off'
    // A program that is enclosed whole may never ask, so a stricter mode must not let it out.
    const asksForAll = !isWhole && ASKS_FOR_ALL.includes(profile.permissionMode)
    if (skipsPermissions(profile) || asksForAll) return 'off'
    if (!this.isAvailableIn(environment)) return 'unavailable'
    // The rules in Claude Code's own settings say nothing about another agent.
    const rules = isClaude
      ? this.allowRules(profile)
      : [...profile.allow, ...this.permissions.rules]
    if (rules.some((rule) => ANY_COMMAND.test(rule.trim()))) return 'allowed'
    fs.mkdirSync(this.folder, { recursive: true })
    this.isUsed = true
    return 'inside'
  }

  /** Undefined where there is no sandbox. A reviewer leaves no code, so the checks stay where they are. */
  policyForReviewer(environment: Environment): Policy | undefined {
    const isOn = this.settings.config.sandbox && this.isAvailableIn(environment)
    return isOn ? this.policy() : undefined
  }

  /** The user's rules are read from their own checkout, which no agent can edit. */
  allowRules(profile: Profile): string[] {
    const own = readOwnRules(this.store.root, this.environment).allow
    return [...profile.allow, ...this.permissions.rules, ...own]
  }

  get coversChecks(): boolean {
    const isWanted = this.isUsed && this.settings.config.sandbox
    return isWanted && !this.rules.includes(CHECKS_OUTSIDE) && this.support.isAvailable
  }

  /** What a check's result depends on. `trial` are rules that hold for that run alone. */
  fingerprint(trial: string[] = []): string {
    if (!this.coversChecks || trial.includes(CHECKS_OUTSIDE)) return ''
    return ['sandbox', ...this.projectRules, ...trial].join()
  }

  /** A check, a set-up or a teardown, as it is to be started. */
  enclose(program: Program, trial: string[] = []): Program {
    if (!this.fingerprint(trial)) return program
    // Trials with different rules may start at the same moment.
    const digest = createHash('sha256').update(trial.join()).digest('hex').slice(0, 12)
    const name = trial.length > 0 ? `trial-${digest}.json` : 'checks.json'
    return enclosed(program, this.write(name, this.policy([...this.rules, ...trial])))
  }

  policy(rules = this.rules): Policy {
    const { support, environment } = this
    const { root, folder: store } = this.store
    const programs = support.isAvailable ? support.programs : {}
    const registries = findRegistries(environment, root, homeOf(environment))
    return { root, store, programs, registries, rules }
  }

  get projectRules(): string[] {
    return this.permissions.rules.filter(isSandboxRule)
  }

  /** Gives what the user said against it, or true. Undefined if `signal` aborts first. */
  async request(
    asker: object,
    request: Wish,
    signal: AbortSignal,
  ): Promise<true | string | undefined> {
    const answer = await this.requests.ask(asker, request, signal)
    if (answer?.kind !== 'allow') return answer?.kind === 'deny' ? answer.message : undefined
    // The user may have saved another rule than was proposed, such as one with a wildcard.
    for (const rule of request.rules)
      if (!this.permissions.rules.includes(rule)) this.allowedOnce.add(rule)
    return true
  }

  dispose(): void {
    this.hookGuard.dispose()
  }

  get rules(): string[] {
    return [...this.projectRules, ...this.allowedOnce]
  }

  private get support(): Support {
    return (this.found ??= findSupport(this.environment))
  }

  private isAvailableIn(environment: Environment): boolean {
    if (environment.PATH !== this.environment.PATH || !this.found?.isAvailable)
      this.found = findSupport(environment)
    this.environment = environment
    return this.found.isAvailable
  }

  private hookWrappers(): string | undefined {
    if (!this.coversChecks) return undefined
    const folder = path.join(this.folder, 'hooks')
    const key = this.rules.join()
    if (this.written.get(folder) !== key)
      writeHookWrappers(folder, this.write('checks.json', this.policy()))
    this.written.set(folder, key)
    return folder
  }

  private write(name: string, policy: Policy): string {
    const file = path.join(this.folder, name)
    const text = JSON.stringify(policy)
    if (this.written.get(file) !== text) writeFileAtomic(file, text, { durable: false })
    this.written.set(file, text)
    return file
  }
}
