import fs from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import { SPAWNED_PREFIX, spawnedAgentSchema } from '#contract/fleet'
import { msg } from '#contract/message'
import { entrantsSchema } from '#contract/second-opinions'
import type { Task } from '../specs/plan/model'
import type { Clock } from '../system/clock'
import { unlessMissing } from '../system/files'
import { deleteJsonFile, readJsonFile, setAsideDamaged, writeJsonFile } from '../system/json'
import type { ProjectStore } from '../system/project-store'
import { oneLine } from '../system/text'
import { agentBranch, namedLike } from '../tasks/branches'
import { describeIssues, quotedIssueSchema, type QuotedIssue } from '../tasks/issues'
import {
  JobGroup,
  type Destination,
  type Job,
  type JobPlace,
  type LaunchChoices,
} from '../tasks/job'
import { statusOf } from '../tasks/state'

const TITLE_LENGTH = 120

/** Version 1 also had a status, which the job's state now gives. */
const definitionSchema = spawnedAgentSchema.extend({
  version: z.literal([1, 2]),
  branch: z.string(),
  /** A branch that was there before is never deleted. */
  ownsBranch: z.boolean(),
  /** The commit that its own work starts from. */
  baseCommit: z.string(),
  worktree: z.string(),
  /** Null is `agents.default`. */
  agent: z.string().nullable(),
  profile: z.string().nullable(),
  model: z.string().optional(),
  plansFirst: z.boolean().optional(),
  sealedTests: z.boolean().optional(),
  bestOf: entrantsSchema.optional(),
  issues: z.array(quotedIssueSchema).optional(),
})
export type AgentDefinition = Omit<z.infer<typeof definitionSchema>, 'version'>

/** One job that a prompt made, whose work stays on its own branch. It is defined once, in the project's store. */
export class SpawnedAgent extends JobGroup {
  readonly name: string
  readonly prompt: string
  readonly documentsFolder = null
  /** For the task file. Issues stay out of the prompt, in which an agent would expand `@file` or run `/command`. */
  private readonly description: string

  private constructor(
    store: ProjectStore,
    readonly definition: AgentDefinition,
    clock: Pick<Clock, 'now'>,
  ) {
    super(store, SPAWNED_PREFIX + definition.id, clock)
    this.name = this.key
    this.prompt = definition.prompt
    const quoted = this.issues.length > 0 ? [describeIssues(this.issues)] : []
    this.description = [this.prompt, ...quoted].join('\n\n')
    this.states.onDidDispatch(
      ({ before, after }) => statusOf(before) !== statusOf(after) && this.changed.fire(),
    )
  }

  static create(
    store: ProjectStore,
    definition: AgentDefinition,
    clock: Pick<Clock, 'now'>,
  ): SpawnedAgent {
    const file = fileOf(store, definition.id)
    if (fs.existsSync(file)) setAsideDamaged(file, msg('state.fromWorktree'))
    writeJsonFile(file, { version: 2, ...definition })
    return new SpawnedAgent(store, definition, clock)
  }

  static open(
    store: ProjectStore,
    id: string,
    clock: Pick<Clock, 'now'>,
  ): SpawnedAgent | undefined {
    const saved = readJsonFile(fileOf(store, id), definitionSchema, { newest: 2 })
    if (!saved) return undefined
    // The store has another name once its repository has been moved.
    const worktree = saved.isGuest ? saved.worktree : store.agentWorktree(id)
    return new SpawnedAgent(store, { ...saved, worktree }, clock)
  }

  static ids(store: ProjectStore): string[] {
    const names = unlessMissing(() => fs.readdirSync(store.file('agents'))) ?? []
    return names.flatMap((name) => /^([^.].*)\.json$/.exec(name)?.[1] ?? [])
  }

  get onlyJob(): Job {
    return this.job(this.definition.id)
  }

  get destination(): Destination {
    const job = this.onlyJob
    return { kind: 'own', branch: job.place.branch, job, origin: this.definition.base }
  }

  get tasks(): Task[] {
    const { id, profile, agent, sealedTests, bestOf } = this.definition
    const name = oneLine(this.headline.split('\n', 1)[0] ?? '', TITLE_LENGTH)
    const alone = {
      wave: 1,
      effectiveWave: 1,
      dependencies: [],
      requirements: [],
      checklist: [],
      line: 0,
    }
    return [
      {
        ...alone,
        id,
        name,
        profile,
        agent,
        sealedTests,
        bestOf,
        description: this.description,
        status: statusOf(this.states.get(id)),
      },
    ]
  }

  override get headline(): string {
    const [first, ...others] = this.issues
    return (others.length === 0 && first?.title) || this.prompt
  }

  override get issues(): QuotedIssue[] {
    return this.definition.issues ?? []
  }

  override get launchChoices(): LaunchChoices {
    return this.definition
  }

  get isInTrash(): boolean {
    return this.onlyJob.state.worktree.removal !== null
  }

  protected findTask(id: string): Task | undefined {
    return this.tasks.find((task) => task.id === id)
  }

  /** Meanwhile it has no run yet, and must not be taken for one that a crash cut short. */
  async whileSpawning(start: () => Promise<void>): Promise<void> {
    this.isBeingSpawned = true
    try {
      await start()
    } finally {
      this.isBeingSpawned = false
      this.changed.fire()
    }
  }

  placeOf(id: string): JobPlace {
    const { branch, baseCommit: base, worktree, ownsBranch, isGuest } = this.definition
    if (id === this.definition.id) return { branch, base, worktree, ownsBranch, isGuest }
    return {
      branch: namedLike(branch, agentBranch(id)),
      worktree: this.store.agentWorktree(id),
      ...{ base, ownsBranch: true, isGuest: false },
    }
  }

  /** Deletes all that is stored of it. */
  delete(): void {
    this.dispose()
    deleteJsonFile(fileOf(this.store, this.definition.id))
    for (const folder of [this.states.folder, this.onlyJob.sealedFolder])
      fs.rmSync(folder, { recursive: true, force: true })
  }
}

function fileOf(store: ProjectStore, id: string): string {
  return path.join(store.file('agents'), `${id}.json`)
}
