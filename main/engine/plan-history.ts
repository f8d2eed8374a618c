import { msg } from '#contract/message'
import type { PlanOperation } from '#contract/plan-edit'
import { moveTask } from '../specs/plan/edit'
import { brokenDependency } from '../specs/plan/move-rule'
import { applyOperation } from '../specs/plan/operations'
import { mergeEdits } from '../specs/three-way'
import { refusal } from '../system/problem'
import type { Change } from '../tasks/change'

export interface Move {
  task: string
  wave: number
  before: string | null
}

/** A move is reversed by another move. Any other edit is reversed by carrying it backwards over the file as it is now. */
type Step = Move | { from: string; to: string }

const DEPTH = 100
/** Whole texts are kept, so a large plan keeps fewer. */
const MAX_KEPT_LENGTH = 50_000_000

/** Edits made on a change's board. Undoing one keeps whatever else has happened to the file since. */
export class PlanHistory {
  private readonly undos: Step[] = []
  private redos: Step[] = []

  constructor(
    private readonly change: Change,
    private readonly isUnderWay: (task: string) => boolean,
  ) {}

  get canUndo(): boolean {
    return this.undos.length > 0
  }

  get canRedo(): boolean {
    return this.redos.length > 0
  }

  move(move: Move): void {
    const { wave } = this.change.task(move.task)
    const broken = brokenDependency(this.change.plan, move.task, move.wave)
    if (broken) {
      const { task, dependency } = broken
      const remedy =
        task === move.task
          ? msg('move.dependencyFirst', { dependency })
          : msg('move.dependentFirst', { task })
      throw refusal(msg(move.wave < wave ? 'move.tooEarly' : 'move.tooLate', broken), remedy)
    }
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

  undo(): void {
    this.step(this.undos, this.redos)
  }

  redo(): void {
    this.step(this.redos, this.undos)
  }

  private remember(step: Step): void {
    this.undos.push(step)
    this.redos = []
    const length = () =>
      this.undos.reduce((sum, each) => sum + ('from' in each ? each.from.length * 2 : 0), 0)
    while (this.undos.length > DEPTH || length() > MAX_KEPT_LENGTH) this.undos.shift()
  }

  /** A step that can never be made again is dropped, so that it does not block those under it. */
  private step(from: Step[], to: Step[]): void {
    const step = from.at(-1)
    if (!step) return
    if ('task' in step) {
      if (this.change.find(step.task)) to.push(this.performMove(step))
      from.pop()
      return
    }
    from.pop()
    to.push(this.rewrite((text) => carry(step, text)))
  }

  /** Gives the step that reverses it. */
  private rewrite(edit: (text: string, file: string) => string): { from: string; to: string } {
    const back = { from: '', to: '' }
    this.change.edit((text, file) => {
      back.to = text
      back.from = edit(text, file)
      return back.from
    })
    return back
  }

  /** Gives the move that reverses it. */
  private performMove(move: Move): Move {
    const task = this.change.task(move.task)
    this.assertAtRest(task.id)
    const neighbours = this.change.tasks.filter(({ wave }) => wave === task.wave)
    const back = {
      task: task.id,
      wave: task.wave,
      before: neighbours[neighbours.indexOf(task) + 1]?.id ?? null,
    }
    const before =
      move.before && this.change.find(move.before)?.wave === move.wave ? move.before : null
    this.change.edit((text, file) => moveTask(text, file, { ...move, before }))
    return back
  }

  private assertAtRest(task: string): void {
    if (this.isUnderWay(task)) throw refusal(msg('task.underWay', { task }), msg('run.stopOrWait'))
  }
}

function carry({ from, to }: { from: string; to: string }, current: string): string {
  const merged = mergeEdits(from, to, current)
  if (merged === undefined) throw refusal(msg('edit.irreversible'))
  return merged
}
