import { inEnglish } from '#contract/messages/render'
import { withSides, type ChangeView } from '#contract/project'
import type { AgentState, TaskView } from '#contract/task'
import { formatDuration, oneLine } from '../../../system/text'
import { paint } from '../output'

export const MARKS: Record<AgentState, string> = {
  pending: paint.dim('·'),
  starting: paint.dim('○'),
  running: paint.blue('●'),
  waiting_input: paint.yellow('?'),
  paused: paint.dim('‖'),
  reviewing: paint.magenta('◐'),
  finished: paint.green('✓'),
  failed: paint.red('✗'),
}

/** These are not printed: they pass in a moment, or follow from the order of the plan. */
const SILENT_REASONS = [
  'ready',
  'waits_for_task',
  'waits_for_wave',
  'waits_for_turn',
  'waits_for_slot',
  'asking_remote',
  'preparing',
  'launching',
  'scoring',
  'merging',
  'abandoned',
  'not_picked',
]

export const HOW_TO_ANSWER =
  'To answer it, run `wavedeck inbox`, or open the project with `wavedeck` or `wavedeck serve`. This command keeps waiting.'

export function describeTask(
  { id, state, reason, score, diff, verdict }: TaskView,
  idWidth: number,
): string {
  const facts = [
    score.total === null ? 'no score' : `score ${score.total}`,
    ...(diff ? [`+${diff.added} -${diff.removed}`] : []),
  ]
  const result =
    reason.code === 'merged' || reason.code === 'accepted'
      ? paint.dim(` (${facts.join(', ')})`) +
        (verdict?.outcome === 'proved' ? `  ${inEnglish(verdict.text)}` : '')
      : ''
  return `${MARKS[state]} ${id.padEnd(idWidth)}  ${oneLine(inEnglish(reason.text), 1000)}${result}`
}

export function widestId(tasks: TaskView[]): number {
  return tasks.reduce((most, { id }) => Math.max(most, id.length), 0)
}

/** Prints a line whenever something happens to a task, so it reads as well in a log as on a screen. */
export class ProgressPrinter {
  private readonly start = performance.now()
  private readonly shown = new Map<string, string>()
  private readonly roundsSeen = new Map<string, number>()
  private runReason: string | undefined

  constructor(
    before: ChangeView | undefined,
    private readonly print: (line: string) => void,
  ) {
    for (const task of before ? withSides(before) : []) {
      this.roundsSeen.set(task.id, task.rounds.length)
      if (task.state === 'finished' || task.state === 'failed')
        this.shown.set(task.id, inEnglish(task.reason.text))
    }
  }

  update(change: ChangeView): void {
    const tasks = withSides(change)
    const idWidth = widestId(tasks)
    for (const task of tasks) {
      this.reportRounds(task, idWidth)
      const { id, reason, state } = task
      if (this.shown.get(id) === inEnglish(reason.text)) continue
      this.shown.set(id, inEnglish(reason.text))
      if (SILENT_REASONS.includes(reason.code) || reason.code === 'sent_back') continue
      this.printTimed(describeTask(task, idWidth))
      if (state !== 'failed' && reason.code !== 'awaits_pick' && task.needsPerson)
        this.print(`${' '.repeat(15)}${paint.yellow(HOW_TO_ANSWER)}`)
    }
    const runReason = change.runReason ? inEnglish(change.runReason.text) : undefined
    if (runReason && runReason !== this.runReason)
      this.printTimed(`${MARKS.paused} ${oneLine(runReason, 1000)}`)
    this.runReason = runReason
  }

  /** Read from the rounds, because a quick agent can leave a state before we see it. */
  private reportRounds({ id, rounds }: TaskView, idWidth: number): void {
    for (const { failures } of rounds.slice(this.roundsSeen.get(id) ?? 0)) {
      if (failures.length > 0)
        this.printTimed(
          `${paint.yellow('↩')} ${id.padEnd(idWidth)}  Fell short: ${oneLine(failures.map(inEnglish).join('; '), 1000)}`,
        )
    }
    this.roundsSeen.set(id, rounds.length)
  }

  private printTimed(line: string): void {
    const elapsed = formatDuration(Math.round((performance.now() - this.start) / 1000) * 1000)
    this.print(`${paint.dim(elapsed.padStart(11))}  ${line}`)
  }
}
