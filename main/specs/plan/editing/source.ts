import { badInput, explained, ProblemError, type Explanation } from '../../../system/problem'
import { Findings, quote } from '../../findings'
import { applySplices, insertion, lineEndOf, type Splice } from '../../splice'
import { readLayout, type TaskLayout } from '../layout'
import { isChinese } from '../markdown/inline'
import type { Line } from '../markdown/lines'
import type { Language } from '../render'

/**
 * A plan's text, with the position of each task in it. It is immutable: an edit makes a new one.
 */
export class PlanSource {
  private layout: TaskLayout[] | undefined

  constructor(
    readonly text: string,
    readonly file: string,
  ) {}

  get tasks(): TaskLayout[] {
    this.layout ??= readLayout(this.text, new Findings(this.file))
    return this.layout
  }

  get language(): Language {
    return isChinese(this.tasks[0]?.row.table.header.line.content ?? '') ? 'zh' : 'en'
  }

  task(id: string): TaskLayout {
    const task = this.tasks.find((each) => each.id === id)
    if (task) return task
    throw this.unknownTask(id)
  }

  unknownTask(id: string): ProblemError {
    return this.badInput(explained('plan.noTask', { task: quote(id) }))
  }

  with(splices: Splice[]): PlanSource {
    return splices.length === 0 ? this : new PlanSource(applySplices(this.text, splices), this.file)
  }

  /** Adds lines below a line, which need not have a line end. */
  below(line: Line, lines: string[]): Splice {
    const lineEnd = line.lineEnd || lineEndOf(this.text)
    return insertion(line.start + line.raw.length, ['', ...lines].join(lineEnd))
  }

  badInput(explanation: Explanation): ProblemError {
    return badInput({ file: this.file, ...explanation })
  }

  refusal(explanation: Explanation, line?: number): ProblemError {
    return new ProblemError({ code: 'refused', file: this.file, line, ...explanation })
  }
}

export function removal({ start, raw, lineEnd }: Line): Splice {
  return { start, end: start + raw.length + lineEnd.length, text: '' }
}

export function isBlank({ raw }: Line): boolean {
  return raw.trim() === ''
}
