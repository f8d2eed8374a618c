import { phaseSchema, type Phase, type Timeline, type TimelineTask } from '#contract/timeline'
import { formatDollars } from '../../../../agents/usage'
import { resolveChange } from '../../../../specs/changes'
import { formatDuration } from '../../../../system/text'
import type { CliCommand } from '../../cli-command'
import { inThisProject } from '../../engine-session'
import { CHANGE_HELP } from '../../options'
import { paint, report } from '../../output'
import { formatTable } from '../../table'

export function declare(command: CliCommand): void {
  command
    .summary("show where a change's time went")
    .description("show where a change's time went, with its critical path and cost")
    .argument('[change]', CHANGE_HELP)
    .json()
    .examples({
      'timeline add-tags': 'see where its time went',
    })
    .runs(timeline)
}

const BAR_WIDTH = 40

/** Each has a shape of its own, for a terminal without colour. */
const MARKS: Record<Phase, string> = {
  queued: paint.dim('.'),
  working: paint.blue('='),
  waiting: paint.yellow('?'),
  gate: paint.magenta('#'),
  merge: paint.green('>'),
}

function timeline(name: string | undefined, options: { json?: boolean }): Promise<number> {
  return inThisProject(async (ask, project) => {
    const change = resolveChange(project, name)
    const found = await ask('timeline.get', { change })
    const empty = `No run of ${change} is recorded. \`wavedeck apply ${change}\` starts one.`
    return report(options, { change, ...found }, ...(found.start === null ? [empty] : lines(found)))
  })
}

function lines({ tasks, elapsedMs, totals, costUsd, criticalPath }: Timeline): string[] {
  const critical = new Set(criticalPath)
  const rows = tasks.map((task) => [
    `${critical.has(task.id) ? '*' : ' '} ${task.id}`,
    bar(task, elapsedMs),
    task.spans.length > 0 ? formatDuration(timeAtWork(task)) : '-',
    task.costUsd > 0 ? formatDollars(task.costUsd) : '-',
  ])
  const legend = phaseSchema.options.map(
    (phase) => `${MARKS[phase]} ${phase} ${formatDuration(totals[phase])}`,
  )
  return [
    ...formatTable(['  Task', 'Timeline', 'Time', 'Cost'], rows),
    '',
    legend.join('   '),
    `* Critical path: ${criticalPath.join(' → ') || 'none yet'}`,
    `${formatDuration(elapsedMs)} in all${costUsd > 0 ? `, ${formatDollars(costUsd)} estimated` : ''}.`,
  ]
}

function timeAtWork({ totals: { working, waiting, gate, merge } }: TimelineTask): number {
  return working + waiting + gate + merge
}

/** Each cell shows the span that fills most of it. */
function bar({ spans }: TimelineTask, elapsedMs: number): string {
  const cellMs = elapsedMs / BAR_WIDTH
  const cells = Array.from({ length: BAR_WIDTH }, (_, cell) => {
    const shares = spans.map(({ phase, start, end, offsetMs }) => {
      const from = Math.max(offsetMs, cell * cellMs)
      return { phase, ms: Math.min(offsetMs + end - start, (cell + 1) * cellMs) - from }
    })
    const [most] = shares.filter(({ ms }) => ms > 0).sort((a, b) => b.ms - a.ms)
    return most ? MARKS[most.phase] : ' '
  })
  return cells.join('')
}
