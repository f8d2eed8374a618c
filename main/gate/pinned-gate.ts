import { isDeepStrictEqual } from 'node:util'
import { isReadOnly, profileFor, type Config } from '../specs/config/model'
import { announcedTests } from '../specs/plan/changed-tests'
import type { Task } from '../specs/plan/model'
import type { JobGroup } from '../tasks/job'
import { checksFor, identityOf, withoutRepeats, type Check } from './checks'

/** What one task is held to. */
export interface GateRules {
  config: Config
  checks: Check[]
  /** The checks that have been removed or changed since the run began, and that still count. */
  retired: Check[]
  announced: string[]
  /** Its profile cannot edit files, so no change is expected of it. */
  isReadOnly: boolean
}

/**
 * A run keeps the gate that it started with, because an agent can reach the files that define it.
 * What makes the gate stricter counts at once. What makes it milder counts once a person confirms it.
 */
export class PinnedGate {
  private checks: Check[] = []
  private threshold = 0
  private limits: Config['gate'] | undefined
  private readonly tasks = new Map<string, ReturnType<typeof pinOf>>()

  constructor(
    private readonly group: JobGroup,
    private readonly settings: { readonly config: Config },
  ) {
    this.confirmAll()
  }

  /** `builtOn` are the merged tasks whose work the task has, and must not break. */
  rulesFor(task: Task, builtOn: Task[], config: Config): GateRules {
    const own = this.update(task)
    const pinned = [...builtOn.map((each) => this.update(each)), own].flatMap(
      ({ checks }) => checks,
    )
    this.checks = withoutRepeats([...this.checks, ...checksFor(config.gate.checks, [])])

    const checks = checksFor(config.gate.checks, [...builtOn, task])
    const inForce = new Set(checks.map((check) => identityOf(check)))
    const retired = withoutRepeats([...this.checks, ...pinned]).filter(
      (check) => !inForce.has(identityOf(check)),
    )
    return {
      checks: [...checks, ...retired],
      config: {
        ...config,
        gate: this.stricter(config.gate),
        scoring: {
          ...config.scoring,
          threshold: Math.max(config.scoring.threshold, this.threshold),
        },
      },
      retired,
      isReadOnly: own.isReadOnly && pinOf(task, config).isReadOnly,
      announced: announcedTests(task.description).filter((pattern) =>
        own.announced.includes(pattern),
      ),
    }
  }

  /** For each limit, the stricter of its present and its pinned value. */
  stricter(gate: Config['gate']): Config['gate'] {
    const pinned = this.limits ?? gate
    return {
      ...gate,
      mutationMs: gate.mutationMs || pinned.mutationMs,
      knownFailures: gate.knownFailures.filter((name) => pinned.knownFailures.includes(name)),
      paths: Object.fromEntries(
        Object.entries(gate.paths).filter(([name, paths]) =>
          isDeepStrictEqual(paths, pinned.paths[name]),
        ),
      ),
      maxFileBytes: Math.min(gate.maxFileBytes, pinned.maxFileBytes),
      allowSecrets: gate.allowSecrets.filter((entry) => pinned.allowSecrets.includes(entry)),
    }
  }

  confirmAll(): void {
    this.confirmConfig()
    for (const task of this.group.tasks) this.tasks.set(task.id, pinOf(task, this.settings.config))
  }

  confirmConfig(): void {
    const { gate, scoring } = this.settings.config
    this.checks = checksFor(gate.checks, [])
    this.threshold = scoring.threshold
    this.limits = gate
  }

  /** A person has named these, which confirms nothing else that has changed. */
  acceptFailures(tests: string[]): void {
    if (this.limits)
      this.limits = { ...this.limits, knownFailures: [...this.limits.knownFailures, ...tests] }
  }

  confirmTask(id: string): void {
    const task = this.group.find(id)
    if (task) this.tasks.set(id, pinOf(task, this.settings.config))
  }

  /** A person has agreed to let these go, or to their replacements. */
  release(isReleased: (check: Check) => boolean): void {
    this.checks = this.checks.filter((check) => !isReleased(check))
    for (const own of this.tasks.values())
      own.checks = own.checks.filter((check) => !isReleased(check))
  }

  private update(task: Task) {
    const pin = this.tasks.get(task.id) ?? pinOf(task, this.settings.config)
    pin.checks = withoutRepeats([...pin.checks, ...checksFor({}, [task])])
    this.tasks.set(task.id, pin)
    return pin
  }
}

function pinOf(task: Task, config: Config) {
  return {
    checks: checksFor({}, [task]),
    announced: announcedTests(task.description),
    isReadOnly: isReadOnly(profileFor(config, task.profile)),
  }
}
