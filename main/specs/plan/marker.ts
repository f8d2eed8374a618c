import { Findings } from '../findings'
import { applySplices, type Splice } from '../splice'
import { editSplices, editTasks, statusWriterFor, type TaskEdit } from './edit'
import { valueOf, type TaskLayout } from './layout'
import type { Line } from './lines'
import type { Plan, Task } from './model'
import { analyzePlan, parsePlan } from './parse'
import { readSection } from './section'
import { readStatusText, type StatusWriter } from './status-words'

export interface Marked {
  text: string
  plan: Plan
}

/**
 * Sets statuses and ticks as `editTasks` does. A run does so for every task, and parsing the whole plan
 * each time would make its cost grow with the square of its size.
 */
export class PlanMarker {
  private marks: Marks | undefined

  read(text: string, file: string): Plan {
    return this.marks?.text === text ? this.marks.plan : parsePlan(text, file)
  }

  mark(text: string, file: string, edits: TaskEdit[]): Marked {
    const marks = this.marks?.text === text ? this.marks : new Marks(text, file)
    this.marks = marks.add(edits) ? marks : undefined
    if (this.marks) return { text: marks.text, plan: marks.plan }
    const edited = editTasks(text, file, edits)
    return { text: edited, plan: parsePlan(edited, file) }
  }
}

/** A parsed plan, and all that has been set in it since. Each edit reads only its own task again. */
class Marks implements Marked {
  text: string
  plan: Plan
  private readonly layouts: Map<string, TaskLayout>
  private readonly writer: StatusWriter
  private readonly edits = new Map<string, TaskEdit>()
  private readonly splices = new Map<string, Splice[]>()

  constructor(
    private readonly original: string,
    private readonly file: string,
  ) {
    const { plan, layouts } = analyzePlan(original, file)
    this.text = original
    this.plan = plan
    this.layouts = new Map(layouts.map((layout) => [layout.id, layout]))
    this.writer = statusWriterFor(layouts)
  }

  /** False if an edit may change more than its task, as a new column or a warning that ends. */
  add(edits: TaskEdit[]): boolean {
    for (const { id, status, ticks } of edits) {
      const layout = this.layouts.get(id)
      if (!layout) continue
      const earlier = this.edits.get(id)
      const allTicks = new Map([...(earlier?.ticks ?? []), ...(ticks ?? [])])
      const edit = { id, status: status ?? earlier?.status, ticks: allTicks }
      const splices = editSplices([layout], [edit], this.writer)
      const isInDoubt = edit.status && readStatusText(valueOf(layout, 'status').text).doubt
      if (isInDoubt || splices.some(({ start, end }) => start === end)) return false
      this.edits.set(id, edit)
      this.splices.set(id, splices)
    }
    const edited = new Set(edits.map(({ id }) => id))
    const tasks = this.plan.tasks.map((task) => (edited.has(task.id) ? this.reread(task) : task))
    this.plan = { ...this.plan, tasks }
    this.text = applySplices(this.original, [...this.splices.values()].flat())
    return true
  }

  private reread(task: Task): Task {
    const status = this.edits.get(task.id)?.status ?? task.status
    const section = this.layouts.get(task.id)?.section
    if (!section) return { ...task, status }
    const body = spliceLines(section.body, this.splices.get(task.id) ?? [])
    const { items, description } = readSection(section.heading, body, new Findings(this.file))
    return { ...task, status, checklist: items, description }
  }
}

function spliceLines(lines: Line[], splices: Splice[]): Line[] {
  const first = lines[0]?.start ?? 0
  const waiting = splices
    .filter(({ start }) => start >= first)
    .toSorted((a, b) => b.start - a.start)
  return lines.map((line) => {
    const own: Splice[] = []
    for (
      let next = waiting.at(-1);
      next && next.end <= line.start + line.raw.length;
      next = waiting.at(-1)
    ) {
      own.push({ ...next, start: next.start - line.start, end: next.end - line.start })
      waiting.pop()
    }
    return { ...line, raw: applySplices(line.raw, own), content: applySplices(line.content, own) }
  })
}
