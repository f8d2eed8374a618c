import fs from 'node:fs'
import type { Problem } from '#contract/problem'
import { SPAWNED_PREFIX } from '#contract/fleet'
import { ChangeState } from '../apply/change-state'
import type { ProjectStore } from '../apply/project-store'
import { SpawnedHome, type Spawned } from '../apply/spawned-home'
import { DamagedFile } from '../system/json'
import { Emitter } from '../system/lifecycle'
import { problemsOf } from '../system/problem'

/** A project's agents outside a plan, those in the trash included, by the name of their change. */
export class Roster {
  readonly changes = new Map<string, ChangeState>()
  /** Agents whose files cannot be read. They must not keep the others from working. */
  readonly problems: Problem[] = []
  /** Agents whose file and its backup are both damaged. */
  readonly lostIds: string[] = []
  private readonly listed = new Emitter()
  private readonly changed = new Emitter<string>()
  private readonly recorded = new Emitter<string>()

  readonly onDidChangeList = this.listed.event
  readonly onDidChangeChange = this.changed.event
  readonly onDidRecord = this.recorded.event

  constructor(private readonly store: ProjectStore) {
    for (const id of SpawnedHome.ids(store)) {
      try {
        const home = SpawnedHome.open(store, id)
        if (home) this.adopt(home)
      } catch (error) {
        if (error instanceof DamagedFile) this.lostIds.push(id)
        else this.problems.push(...problemsOf(error))
      }
    }
  }

  /** Those that are not in the trash, newest first. */
  get present(): ChangeState[] {
    const createdAt = (change: ChangeState) => change.spawned?.createdAt ?? ''
    return [...this.changes.values()]
      .filter((change) => !isInTrash(change))
      .sort((a, b) => createdAt(b).localeCompare(createdAt(a)))
  }

  /** Also true for an agent whose file cannot be read, and for the same id in another letter case. */
  isTaken(id: string): boolean {
    return SpawnedHome.ids(this.store).some((each) => each.toLowerCase() === id.toLowerCase())
  }

  find(id: string): ChangeState | undefined {
    return this.changes.get(SPAWNED_PREFIX + id)
  }

  add(spawned: Spawned): ChangeState {
    const change = this.adopt(SpawnedHome.create(this.store, spawned))
    this.changed.fire(change.name)
    this.listed.fire()
    return change
  }

  /** Deletes all that is known of an agent. */
  forget({ name, home }: ChangeState): void {
    if (home instanceof SpawnedHome) home.delete()
    fs.rmSync(this.store.changeState(name), { recursive: true, force: true })
    this.changes.delete(name)
    this.listed.fire()
  }

  private adopt(home: SpawnedHome): ChangeState {
    const name = SPAWNED_PREFIX + home.spawned.id
    const change = new ChangeState(this.store, name, home)
    let wasInTrash = isInTrash(change)
    change.onDidChange(() => this.changed.fire(name))
    change.onDidRecord(() => {
      this.recorded.fire(name)
      if (wasInTrash !== isInTrash(change)) this.listed.fire()
      wasInTrash = isInTrash(change)
    })
    this.changes.set(name, change)
    return change
  }
}

function isInTrash(change: ChangeState): boolean {
  return change.record(change.spawned?.id ?? '').removal !== null
}
