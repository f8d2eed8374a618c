import fs from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import { spawnedAgentSchema } from '#contract/fleet'
import { taskStatusSchema, type TaskStatus } from '#contract/task'
import type { Plan, Task } from '../specs/plan/model'
import { NO_STATUS, type Status } from '../specs/status'
import { unlessMissing } from '../system/files'
import { deleteJsonFile, readJsonFile, setAsideDamaged, writeJsonFile } from '../system/json'
import { refusal } from '../system/problem'
import { oneLine } from '../system/text'
import type { ChangeHome } from './change-home'
import type { ProjectStore } from './project-store'

const TITLE_LENGTH = 120

const spawnedSchema = spawnedAgentSchema.extend({
  version: z.literal(1),
  branch: z.string(),
  /** A branch that was there before is never deleted. */
  ownsBranch: z.boolean(),
  /** The commit that its own work starts from. */
  baseCommit: z.string(),
  worktree: z.string(),
  /** Null is `agents.default`. */
  agent: z.string().nullable(),
  profile: z.string().nullable(),
  status: taskStatusSchema,
})
export type Spawned = z.infer<typeof spawnedSchema>

/** An agent outside a plan, as a plan of one task. It lives in the project's store, and not in `.cc-spec/`. */
export class SpawnedHome implements ChangeHome {
  readonly documentsFolder = null

  private constructor(
    private readonly file: string,
    public spawned: Spawned,
  ) {}

  static create(store: ProjectStore, spawned: Spawned): SpawnedHome {
    const home = new SpawnedHome(fileOf(store, spawned.id), spawned)
    if (fs.existsSync(home.file)) setAsideDamaged(home.file, 'Git and its worktree')
    home.update({})
    return home
  }

  static open(store: ProjectStore, id: string): SpawnedHome | undefined {
    const file = fileOf(store, id)
    const spawned = readJsonFile(file, spawnedSchema)
    // The store has another name once its repository has been moved.
    return (
      spawned &&
      new SpawnedHome(
        file,
        spawned.isGuest ? spawned : { ...spawned, worktree: store.agentWorktree(id) },
      )
    )
  }

  static ids(store: ProjectStore): string[] {
    const names = unlessMissing(() => fs.readdirSync(store.file('agents'))) ?? []
    return names.flatMap((name) => /^([^.].*)\.json$/.exec(name)?.[1] ?? [])
  }

  get branch(): string {
    return this.spawned.branch
  }

  get baseRef(): string {
    return this.spawned.baseCommit
  }

  taskBranch(): string {
    return this.spawned.branch
  }

  worktree(): string {
    return this.spawned.worktree
  }

  /** Nobody but the engine writes its file. */
  stamp(): string {
    return this.spawned.status
  }

  readStatus(): Status {
    return NO_STATUS
  }

  readPlan(statuses: ReadonlyMap<string, TaskStatus>): Plan {
    const status = statuses.get(this.spawned.id)
    if (status) this.update({ status })
    return { tasks: [taskOf(this.spawned)], warnings: [] }
  }

  mark(): Plan {
    return this.edit()
  }

  edit(): Plan {
    throw refusal(`${this.spawned.id} works outside a plan, so it has none to edit.`)
  }

  update(patch: Partial<Spawned>): void {
    const spawned = { ...this.spawned, ...patch }
    writeJsonFile(this.file, spawned)
    this.spawned = spawned
  }

  delete(): void {
    deleteJsonFile(this.file)
  }
}

function fileOf(store: ProjectStore, id: string): string {
  return path.join(store.file('agents'), `${id}.json`)
}

function taskOf({ id, prompt, status, profile, agent }: Spawned): Task {
  return {
    id,
    name: oneLine(prompt.split('\n', 1)[0] ?? '', TITLE_LENGTH),
    wave: 1,
    effectiveWave: 1,
    status,
    dependencies: [],
    profile,
    agent,
    requirements: [],
    line: 0,
    checklist: [],
    description: prompt,
  }
}
