import type { CheckRun } from '#contract/evidence'
import type { Message } from '#contract/message'
import { inEnglish } from '#contract/messages/render'
import type { Usage } from '#contract/usage'
import { evidenceFor, latestRuns } from '../../gate/evidence'
import { scoreTask } from '../../gate/score'
import { describeVerdicts } from '../../gate/verdict'
import type { Config } from '../../specs/config'
import type { Task } from '../../specs/plan/model'
import { formatDuration, markdownTable, oneLine } from '../../system/text'
import type { JobGroup } from '../../tasks/job'
import { standingOverride } from '../../tasks/state'
import { fitting, inert } from './markdown'

const ROOM = { tasks: 12_000, notes: 4000 }

/** What was proved of each task, and what a reviewer should know was not. */
export function describeEvidence(change: JobGroup, config: Config, result: Message): string {
  const { tasks } = change
  const rows = tasks.map((task) => evidenceRow(change, task, config))
  const header = ['Task', 'Status', 'Score', 'Checks that Wavedeck ran', 'Items', 'Supervisor']
  const notes = tasks.flatMap(({ id }) => notesOn(change, id))
  const verdicts = describeVerdicts(change, config).map(
    (line) => `- ${inert(oneLine(inEnglish(line), 600))}`,
  )
  return [
    `**${inert(oneLine(inEnglish(result), 600))}**`,
    fitting(verdicts, ROOM.notes, (shown) => shown.join('\n')),
    fitting(rows, ROOM.tasks, (shown) => markdownTable(header, shown)),
    fitting(notes, ROOM.notes, (shown) => shown.join('\n')),
  ]
    .join('\n\n')
    .trimEnd()
}

function evidenceRow(change: JobGroup, task: Task, { scoring }: Config): string[] {
  const { state, currentRound: round } = change.job(task.id)
  const { reviews } = state.evidence
  const { total, threshold } = scoreTask(task.checklist, scoring)
  const ticked = task.checklist.filter(({ checked }) => checked)
  const kinds = ticked.map((item) => evidenceFor(item, round, reviews).kind)
  const tally = [...new Set(kinds)].map(
    (kind) => `${kinds.filter((each) => each === kind).length} ${kind}`,
  )
  const review = round && reviews.findLast(({ commit }) => commit === round.commit)
  return [
    inert(change.branchOwner ? task.id : `${task.id}: ${oneLine(task.name, 100)}`),
    task.status.replace('_', ' '),
    total === null ? '–' : `${total} (${threshold} needed)`,
    latestRuns(round?.checks ?? [])
      .map(describeRun)
      .join('; ') || 'none',
    tally.join(', ') || '–',
    review && review.verdict !== 'none' ? review.verdict : '–',
  ]
}

function describeRun({ command, outcome, commit, durationMs }: CheckRun): string {
  const result = outcome === 'timeout' ? 'timed out' : outcome
  return `${inert(oneLine(command, 100))}: ${result} on ${commit.slice(0, 7)} in ${formatDuration(durationMs)}`
}

function notesOn(change: JobGroup, id: string): string[] {
  const state = change.states.get(id)
  const override = standingOverride(change.job(id))
  const notes = state.evidence.flags.map(
    ({ file, text }) => `flagged in ${file}: ${inEnglish(text)}`,
  )
  for (const { by, why } of state.approvals)
    notes.unshift(`in doubt, and approved by ${by}${why && `, because: ${why}`}`)
  if (override) notes.unshift(`merged against the ${override.of}, because: ${override.why}`)
  return notes.map((note) => `- ${inert(oneLine(`${id} was ${note}`))}`)
}

export function describeCost({ inputTokens, cachedTokens, outputTokens, costUsd }: Usage): string {
  if (inputTokens + outputTokens + costUsd === 0) return 'The agent reported no usage.'
  const [input, cached, output] = [inputTokens, cachedTokens, outputTokens].map((count) =>
    count.toLocaleString('en'),
  )
  const cost = costUsd > 0 && costUsd < 0.01 ? 'Under $0.01' : `About $${costUsd.toFixed(2)}`
  return `${cost}: ${input} tokens in, ${cached} from the cache, and ${output} out.`
}
