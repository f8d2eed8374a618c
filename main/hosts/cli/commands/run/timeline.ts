import { phaseSchema, type Phase, type Timeline, type TimelineTask } from '#contract/timeline'
import { formatDollars } from '../../../../agents/usage'
import { formatDuration } from '../../../../system/text'
import { CliCommand, jsonOption } from '../../cli-command'
import { CHANGE_HELP } from '../../options'
import { formatTable, paint, report } from '../../output'
import { openChange } from '../../session'

export default new CliCommand()
  .summary("show where a change's time went")
  .description("show where a change's time went, with its critical path and cost")
  .examples({ 'timeline add-tags': 'see where its time went' })
  .argument('[change]', CHANGE_HELP)
  .addOption(jsonOption)
  .action(async (name, options) => {
    const { ask, change } = await openChange(name)
    const found = await ask('timeline.get', { change })
    const empty = `No run of ${change} is recorded. \`wavedeck apply ${change}\` starts one.`
    report(options, { change, ...found }, ...(found.start === null ? [empty] : lines(found)))
  })

const BAR_WIDTH = 40

/** Each has a shape of its own, for a terminal without colour. */
const MARKS: Record<Phase, string> = {
  queued: paint.dim('.'),
  working: paint.blue('='),
  waiting: paint.yellow('?'),
  gate: paint.magenta('#'),
  merge: paint.green('>'),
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
