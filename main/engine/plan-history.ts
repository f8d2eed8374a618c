import path from 'node:path'
import { z } from 'zod'
import { msg } from '#contract/message'
import type { PlanOperation } from '#contract/plan-edit'
import { moveTask } from '../specs/plan/editing/edit'
import { brokenDependency } from '../specs/plan/move-rule'
import { applyOperation } from '../specs/plan/editing/operations'
import { replayStep, tasksEditedBy, type PlanStep } from '../specs/plan/editing/replay'
import { readJsonFile, writeJsonFile } from '../system/json'
import { refusal, unlessProblem } from '../system/problem'
import type { Change } from '../tasks/change/change'

export interface Move {
  task: string
  wave: number
  before: string | null
}

/** A move is reversed by another move, which holds only while the task is still in `fromWave`. */
type Step = (Move & { fromWave: number }) | PlanStep

const DEPTH = 100
/** Whole texts are kept, so a large plan keeps fewer. */
const MAX_KEPT_LENGTH = 50_000_000
/** This much of the latest steps outlasts the engine, so that a deleted task can still be got back. */
const MAX_SAVED_LENGTH = 2_000_000

const savedSchema = z.object({
  version: z.literal(1),
  undos: z.array(
    z.union([
      z.object({ from: z.string(), to: z.string() }),
      z.object({
        task: z.string(),
        wave: z.number(),
        before: z.string().nullable(),
        fromWave: z.number(),
      }),
    ]),
  ),
})

const lengthOf = (step: Step) => ('from' in step ? step.from.length + step.to.length : 0)

/** Edits made on a change's board. Undoing one keeps whatever else has happened to the file since. */
export class PlanHistory {
  private readonly undos: Step[]
  private readonly file: string
  private redos: Step[] = []

  constructor(
    private readonly change: Change,
    private readonly isUnderWay: (task: string) => boolean,
  ) {
    this.file = path.join(change.states.folder, 'undo.json')
    this.undos = unlessProblem(() => readJsonFile(this.file, savedSchema))?.undos ?? []
  }

  get canUndo(): boolean {
    return this.undos.length > 0
  }

  get canRedo(): boolean {
    return this.redos.length > 0
  }

  move(move: Move): void {
    const back = this.performMove(move)
    if (back.wave !== move.wave || back.before !== move.before) this.remember(back)
  }

  edit(operation: PlanOperation): void {
    if ('task' in operation) this.assertAtRest(this.change.task(operation.task).id)
    const begun = this.change.tasks.filter(
      ({ id, status }) => status !== 'pending' || this.isUnderWay(id),
    )
    const safe =
      operation.op === 'arrange'
        ? { ...operation, fixed: [...(operation.fixed ?? []), ...begun.map(({ id }) => id)] }
        : operation
    const back = this.rewrite((text, file) => applyOperation(text, file, safe))
    if (back.from !== back.to) this.remember(back)
  }

  /** Gives the tasks whose text it has changed. */
  undo(): string[] {
    return this.step(this.undos, this.redos)
  }

  redo(): string[] {
    return this.step(this.redos, this.undos)
  }

  skip(step: 'undo' | 'redo'): void {
    const steps = step === 'undo' ? this.undos : this.redos
    steps.pop()
    this.save()
    // This tells the windows whether a step is left.
    this.change.reload()
  }

  private remember(step: Step): void {
    this.undos.push(step)
    this.redos = []
    const length = () => this.undos.reduce((sum, each) => sum + lengthOf(each), 0)
    while (this.undos.length > DEPTH || length() > MAX_KEPT_LENGTH) this.undos.shift()
    this.save()
  }

  private save(): void {
    let length = 0
    // The last step is saved whatever its size.
    const cut = this.undos
      .slice(0, -1)
      .findLastIndex((step) => (length += lengthOf(step)) > MAX_SAVED_LENGTH)
    writeJsonFile(this.file, { version: 1, undos: this.undos.slice(cut + 1) }, { durable: false })
  }

  /** A refused step stays on top, so that trying again never reverses another edit instead. */
  private step(from: Step[], to: Step[]): string[] {
    const step = from.at(-1)
    if (!step) return []
    const edited = 'task' in step ? [] : tasksEditedBy(step, 'tasks.md')
    for (const task of edited) this.assertAtRest(task)
    if (!('task' in step)) to.push(this.rewrite((text, file) => replayStep(text, file, step)))
    else if (this.change.find(step.task)) to.push(this.moveBack(step))
    from.pop()
    this.save()
    return edited
  }

  private moveBack({ fromWave, ...move }: Move & { fromWave: number }): Step {
    const { id: task, wave } = this.change.task(move.task)
    if (wave === fromWave || wave === move.wave) return this.performMove(move)
    const values = { task, wave, fromWave }
    throw refusal(msg('undo.movedSince', values), msg('undo.movedSince.remedy'))
  }

  /** Gives the step that reverses it. */
  private rewrite(edit: (text: string, file: string) => string): PlanStep {
    const back = { from: '', to: '' }
    this.change.edit((text, file) => {
      back.to = text
      back.from = edit(text, file)
      return back.from
    })
    return back
  }

  /** Gives the move that reverses it. */
  private performMove(move: Move): Move & { fromWave: number } {
    const task = this.change.task(move.task)
    this.assertAtRest(task.id)
    this.assertInOrder(task.wave, move)
    const neighbours = this.change.tasks.filter(({ wave }) => wave === task.wave)
    const back = {
      task: task.id,
      wave: task.wave,
      fromWave: move.wave,
      before: neighbours[neighbours.indexOf(task) + 1]?.id ?? null,
    }
    const before =
      move.before && this.change.find(move.before)?.wave === move.wave ? move.before : null
    this.change.edit((text, file) => moveTask(text, file, { ...move, before }))
    return back
  }

  private assertInOrder(wave: number, move: Move): void {
    const broken = brokenDependency(this.change.plan, move.task, move.wave)
    if (!broken) return
    const { task, dependency } = broken
    const remedy =
      task === move.task
        ? msg('move.dependencyFirst', { dependency })
        : msg('move.dependentFirst', { task })
    throw refusal(msg(move.wave < wave ? 'move.tooEarly' : 'move.tooLate', broken), remedy)
  }

  private assertAtRest(task: string): void {
    if (this.isUnderWay(task)) throw refusal(msg('task.underWay', { task }), msg('run.stopOrWait'))
  }
}
