import type { CheckRun, Doubt } from '#contract/evidence'
import type { Flag } from '#contract/flag'
import { inEnglish } from '#contract/messages/render'
import doubtsRequest from '../../../resources/prompts/review-doubts.md?raw'
import questionRequest from '../../../resources/prompts/review-question.md?raw'
import workRequest from '../../../resources/prompts/review-work.md?raw'
import type { Task } from '../../specs/plan/model'
import { fenced, plainText } from '../../system/text'
import { logFile, readLogEnd } from '../check-log'
import type { PlanningFiles } from '../planning/read'

/** What is longer than these is cut, and the supervisor is told where to read the rest. */
const DIFF_LENGTH = 80_000
const LOG_BYTES = 6000
const TEXT_LENGTH = 12_000

interface TaskEvidence {
  task: Pick<Task, 'id' | 'name' | 'description'>
  /** The change's documents, as paths that the supervisor can read. */
  documents: string[]
  planning: PlanningFiles | null
  /** What the agent has been told before, by the supervisor and by the user. */
  earlierFeedback: string[]
}

export interface WorkInput extends TaskEvidence {
  subject: 'work'
  commit: string
  round: number
  diff: string
  checks: CheckRun[]
  logFolder: string
  /** An approval of the work waives these. */
  doubts?: Doubt[]
  flags: Flag[]
  lastMessage: string
}

export interface QuestionInput extends TaskEvidence {
  subject: 'question'
  question: string
}

export type ReviewInput = WorkInput | QuestionInput

/** What the supervisor is shown. Whatever an agent wrote is fenced, so it cannot pass for a part of ours. */
export function renderReviewInput(input: ReviewInput, diffFile: string): string {
  const { task, documents, planning, earlierFeedback } = input
  const sections = [
    `# Review of task ${task.id}: ${task.name}`,
    section(
      'The goal and the checklist',
      `The ticks are the agent's own claims.\n\n${quoted(task.description || task.name, Infinity)}`,
    ),
    section("The change's documents", documents.map((file) => `- ${file}`).join('\n')),
    section(
      'What the agent was told before',
      earlierFeedback.map((text) => quoted(text)).join('\n\n'),
    ),
    section("The agent's planning files", planning ? describePlanning(planning) : ''),
    ...(input.subject === 'work'
      ? workSections(input, diffFile)
      : [section("The agent's question", quoted(input.question))]),
    section('Your verdict', input.subject === 'work' ? workRequest : questionRequest),
  ]
  return sections.filter(Boolean).join('\n\n')
}

function workSections(
  { diff, checks, logFolder, doubts = [], flags, lastMessage, commit }: WorkInput,
  diffFile: string,
): string[] {
  const cut =
    diff.length > DIFF_LENGTH ? `\n\nThis is only its start. Read the rest in ${diffFile}.` : ''
  const noChecks = 'None are configured, so Wavedeck ran nothing.'
  return [
    section(
      `The diff, up to commit ${commit.slice(0, 10)}`,
      diff ? fenced(diff.slice(0, DIFF_LENGTH)) + cut : 'It is empty: no file was changed.',
    ),
    section(
      'Flagged in the diff',
      flags.map(({ text }) => `- ${plainText(inEnglish(text))}`).join('\n'),
    ),
    section(
      'The checks that Wavedeck ran on this commit',
      checks.map((run) => describeRun(run, logFolder)).join('\n\n') || noChecks,
    ),
    section(
      'Doubts for you to decide',
      doubts.length > 0 ? [doubtsRequest, ...doubts.map(describeDoubt)].join('\n\n') : '',
    ),
    section("The agent's last message", lastMessage ? quoted(lastMessage) : 'It left none.'),
  ]
}

function describeDoubt({ summary, before, after, output }: Doubt): string {
  const parts = Object.entries({ Before: before, After: after, Output: output }).filter(
    ([, text]) => text,
  )
  return [
    fenced(inEnglish(summary)),
    ...parts.map(([label, text]) => `${label}:\n${fenced(text)}`),
  ].join('\n')
}

function describeRun({ id, command, exitCode }: CheckRun, logFolder: string): string {
  const file = logFile(logFolder, id)
  const log = readLogEnd(file, LOG_BYTES)
  const rest = log?.truncated ? `\nThis is the end of its output. All of it is in ${file}.` : ''
  return `${fenced(`$ ${command}\n${log?.text ?? ''}`)}\nExit code ${exitCode}.${rest}`
}

function describePlanning({ status, files }: PlanningFiles): string {
  const summary = [
    `Goal: ${status.goal ?? 'not stated'}`,
    ...status.phases.map(({ name, state }) => `Phase, ${state}: ${name}`),
    ...status.unresolvedErrors.map((error) => `Unresolved error: ${error}`),
    ...status.notes.map(inEnglish),
  ]
  const texts = files.map(({ name, text }) => `${name}:\n${quoted(text)}`)
  return [`As Wavedeck reads the plan:\n${quoted(summary.join('\n'))}`, ...texts].join('\n\n')
}

function section(title: string, body: string): string {
  return body && `## ${title}\n\n${body.trim()}`
}

function quoted(text: string, maxLength = TEXT_LENGTH): string {
  const cut =
    text.length > maxLength ? `\n(${text.length - maxLength} more characters are left out.)` : ''
  return fenced(text.slice(0, maxLength)) + cut
}
