import fs from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import { msg } from '#contract/message'
import type { Problem } from '#contract/problem'
import { Coalescer } from '../system/async'
import type { Clock } from '../system/clock'
import { unlessMissing } from '../system/files'
import { DamagedFile, readJsonFile, setAsideDamaged, writeJsonFile } from '../system/json'
import { Emitter, type Disposable } from '../system/lifecycle'
import { ProblemError, problemsOf } from '../system/problem'
import { FLUSH, type TaskEvent } from './events'
import { recordV1Schema } from './record-v1'
import { reduce } from './reduce'
import { INITIAL_STATE, taskStateSchema, type TaskState } from './state'

export const RECORD_FILE = 'record.json'
const SOON_MS = 500
/** Nothing tells us when a disk has room again. */
export const DISK_RETRY_MS = 2000

const storedSchema = z.union([taskStateSchema, recordV1Schema])

export interface Dispatched {
  id: string
  event: TaskEvent
  before: TaskState
  after: TaskState
}

/** The one owner of the states of a group's tasks. It reduces each event, and saves the result as `FLUSH` says. */
export class TaskStore implements Disposable {
  /** Tasks whose record and its backup are both damaged. */
  private readonly lost = new Set<string>()
  private readonly unreadable = new Map<string, Problem[]>()
  private diskProblems: Problem[] = []
  private readonly unsaved = new Set<string>()
  private readonly states = new Map<string, TaskState>()
  private readonly saving = new Coalescer(
    () => this.saveAll(),
    () => (this.diskProblems.length > 0 ? DISK_RETRY_MS : SOON_MS),
  )
  private readonly dispatched = new Emitter<Dispatched>()
  private readonly problemsChanged = new Emitter()
  readonly onDidDispatch = this.dispatched.event
  readonly onDidChangeProblems = this.problemsChanged.event

  constructor(
    readonly folder: string,
    private readonly clock: Pick<Clock, 'now'>,
  ) {
    const entries = unlessMissing(() => fs.readdirSync(folder, { withFileTypes: true })) ?? []
    for (const entry of entries) if (entry.isDirectory()) this.load(entry.name)
  }

  /** The tasks that have a state, whether or not the plan still has them. */
  get ids(): string[] {
    return [...this.states.keys()]
  }

  get all(): TaskState[] {
    return [...this.states.values()]
  }

  /** While there are any, nothing may start or be judged. */
  get problems(): Problem[] {
    return [...[...this.unreadable.values()].flat(), ...this.diskProblems]
  }

  get lostIds(): string[] {
    return [...this.lost]
  }

  has(id: string): boolean {
    return this.states.has(id)
  }

  get(id: string): TaskState {
    return this.states.get(id) ?? INITIAL_STATE
  }

  /** On a full disk the state waits in memory. Only an intent throws, and then it has not happened. */
  dispatch(id: string, event: TaskEvent): void {
    const damage = this.unreadable.get(id)
    if (damage) throw new ProblemError(damage)
    const before = this.get(id)
    const after = reduce(before, event, this.clock.now())
    if (after === before) return

    const flush = FLUSH[event.type]
    if (flush === 'intent') this.write(id, after, { durable: true })
    this.states.set(id, after)
    if (flush === 'durable' || flush === 'now') this.save(id, { durable: flush === 'durable' })
    if (flush === 'soon') this.postpone(id)
    this.dispatched.fire({ id, event, before, after })
  }

  /** Replaces a lost record, and keeps the damaged file beside it. */
  replaceLost(id: string, rebuilt: TaskState): void {
    setAsideDamaged(this.file(id), msg('state.fromGit'))
    this.write(id, rebuilt, { durable: true })
    this.states.set(id, rebuilt)
    this.lost.delete(id)
    this.unreadable.delete(id)
    this.problemsChanged.fire()
  }

  dispose(): void {
    this.saving.flush()
    this.saving.dispose()
  }

  private load(id: string): void {
    try {
      const state = readJsonFile(this.file(id), storedSchema, { newest: INITIAL_STATE.version })
      if (state) this.states.set(id, state)
    } catch (error) {
      if (error instanceof DamagedFile) this.lost.add(id)
      this.unreadable.set(id, problemsOf(error))
    }
  }

  private saveAll(): void {
    for (const id of [...this.unsaved]) this.save(id, { durable: false })
    if (this.unsaved.size > 0 || this.diskProblems.length === 0) return
    this.diskProblems = []
    this.problemsChanged.fire()
  }

  private save(id: string, options: { durable: boolean }): void {
    try {
      this.write(id, this.get(id), options)
    } catch {
      // `write` has recorded the problem, which holds the run until a later try succeeds.
    }
  }

  private write(id: string, state: TaskState, options: { durable: boolean }): void {
    try {
      writeJsonFile(this.file(id), { ...state, holds: [] }, options)
      this.unsaved.delete(id)
    } catch (error) {
      const isNews = this.diskProblems.length === 0
      this.diskProblems = problemsOf(error)
      this.postpone(id)
      if (isNews) this.problemsChanged.fire()
      throw error
    }
  }

  private postpone(id: string): void {
    this.unsaved.add(id)
    this.saving.request()
  }

  private file(id: string): string {
    return path.join(this.folder, id, RECORD_FILE)
  }
}
