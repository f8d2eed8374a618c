import type { CheckRun } from '#contract/evidence'
import { inEnglish } from '#contract/messages/render'
import type { Usage } from '#contract/usage'
import { evidenceFor, latestRuns } from '../../gate/evidence'
import { scoreTask } from '../../gate/score'
import type { Config } from '../../specs/config'
import type { Task } from '../../specs/plan/model'
import { formatDuration, markdownTable, oneLine } from '../../system/text'
import type { JobGroup } from '../../tasks/job'
import { mergeOf } from '../../tasks/state'
import { fitting, inert } from './markdown'

const ROOM = { tasks: 12_000, notes: 4000 }

/** What was proved of each task, and what a reviewer should know was not. */
export function describeEvidence(change: JobGroup, config: Config, head: string): string {
  const { tasks } = change
  const rows = tasks.map((task) => evidenceRow(change, task, config))
  const header = ['Task', 'Status', 'Score', 'Checks that Wavedeck ran', 'Items', 'Supervisor']
  const notes = tasks.flatMap(({ id }) => notesOn(change, id))
  if (!tasks.some(({ id }) => mergeOf(change.states.get(id))?.commit === head))
    notes.unshift(`- No task's evidence is for the last commit, ${head.slice(0, 7)}.`)
  return [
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
  const override = mergeOf(state)?.override
  const notes = state.evidence.flags.map(
    ({ file, text }) => `flagged in ${file}: ${inEnglish(text)}`,
  )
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
