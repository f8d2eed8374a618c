import type { CheckRun, Evidence } from '#contract/evidence'
import { inEnglish } from '#contract/messages/render'
import { dimensionSchema, type Dimension } from '#contract/score'
import type { ItemView, TaskView } from '#contract/task'
import type { Language } from '#contract/workflow'
import { builtInTemplate, renderTemplate } from '../specs/templates'
import { localTime } from '../system/local-time'
import { inertMarkdown as text, markdownTable, oneLine } from '../system/text'
import { WORDS, type Words } from './checklist-report-words'

export type TaskReport = Pick<
  TaskView,
  'id' | 'name' | 'status' | 'checklist' | 'score' | 'override' | 'flags'
> & {
  /** The runs that judged its present commit. */
  checks: CheckRun[]
  passed: boolean
  /** One-line reasons beyond the score, such as a failed check. */
  failures: string[]
}

export interface ChecklistReport {
  change: string
  language: Language
  /** The project's own, if it has one. */
  template?: string
  date: Date
  threshold: number
  score: number | null
  passed: boolean
  tasks: TaskReport[]
}

const DIMENSIONS = dimensionSchema.options

/** The text of `checklist-result.md`. */
export function renderChecklistReport(report: ChecklistReport): string {
  const words = WORDS[report.language]
  const failing = report.tasks.filter(({ passed }) => !passed)
  const shortfalls = failing.flatMap((task) => shortfall(task, words))
  const filled = renderTemplate(layoutOf(report), {
    name: text(report.change),
    change_name: text(report.change),
    date: localTime(report.date).day,
    summary: summary(report, words),
    overview: overview(report.tasks, words),
    failures: failing.length > 0 ? [`## ${words.failingTasks}`, ...shortfalls].join('\n\n') : '',
    next_step: nextStep(report, words),
    evidence: report.tasks.flatMap((task) => evidence(task, words)).join('\n\n'),
  })
  return `${filled.trimEnd()}\n`
}

/** A template with no place for the scores is none for this report. cc-spec installs such a one under the same name. */
function layoutOf({ template = '', language }: ChecklistReport): string {
  const hasOverview = renderTemplate(template, { overview: '' }) !== renderTemplate(template, {})
  return hasOverview ? template : builtInTemplate('checklist', language)
}

function summary({ date, passed, score, threshold, tasks }: ChecklistReport, words: Words): string {
  const line = (label: string, value: string) => `- ${words.labelled(`**${label}**`, value)}`
  const passing = tasks.filter((task) => task.passed)
  return [
    line(words.result, passed ? words.passed : words.notPassed),
    line(words.tasksPassed, words.share(passing.length, tasks.length)),
    line(words.meanScore, score === null ? words.nothingToScore : percent(score)),
    line(words.threshold, words.forEachTask(percent(threshold))),
    line(words.date, localTime(date).day),
  ].join('\n')
}

function overview(tasks: TaskReport[], words: Words): string {
  const names = DIMENSIONS.map((dimension) => words.dimensions[dimension])
  const rows = tasks.map((task) => [
    text(task.id),
    words.statuses[task.status],
    percent(task.score.total),
    ...DIMENSIONS.map((dimension) => percent(task.score.dimensions[dimension].percent)),
    words.verdicts[verdictOf(task)],
  ])
  return markdownTable([...words.taskColumns, ...names, words.result], rows)
}

function verdictOf({ passed, override }: TaskReport): keyof Words['verdicts'] {
  if (!passed) return 'failed'
  return override?.of === 'gate' ? 'accepted' : 'passed'
}

function shortfall(task: TaskReport, words: Words): string[] {
  const { total, threshold } = task.score
  const fixes = suggestedFixes(task, words).map((fix, index) => `${index + 1}. ${fix}`)
  return [
    `### ${title(task, words)}`,
    total === null ? words.hasNoScore : words.scored(percent(total), percent(threshold)),
    ...DIMENSIONS.flatMap((dimension) => dimensionDetail(task, dimension, words)),
    ...(fixes.length > 0 ? [`#### ${words.suggestedFixes}`, fixes.join('\n')] : []),
  ]
}

function dimensionDetail(task: TaskReport, dimension: Dimension, words: Words): string[] {
  const items = task.checklist.filter((item) => item.dimension === dimension)
  if (items.length === 0) return []
  const score = task.score.dimensions[dimension]
  const tally =
    score.percent === null
      ? words.allSkipped
      : `${words.share(score.ticked, score.counted)}, ${percent(score.percent)}`
  const lines = items.map((item) => `- [${MARKS[stateOf(item)]}] ${text(item.text)}`)
  return [`#### ${words.withAside(words.dimensions[dimension], tally)}`, lines.join('\n')]
}

/** Failures first, since no score outweighs them, and then the items that add the most points. */
function suggestedFixes({ failures, checklist, score }: TaskReport, words: Words): string[] {
  const worth = ({ dimension }: ItemView): number => {
    const { weight, counted } = score.dimensions[dimension]
    return weight / Math.max(counted, 1)
  }
  const open = checklist
    .filter((item) => stateOf(item) === 'open')
    .sort((a, b) => worth(b) - worth(a))
    .map((item) => words.withAside(text(item.text), words.dimensions[item.dimension]))
  return [
    ...failures.map((failure) => words.labelled(words.resolve, text(failure))),
    ...open.map((item) => words.labelled(words.finish, item)),
  ]
}

function nextStep({ passed, change }: ChecklistReport, words: Words): string {
  return passed
    ? words.review(code(`wavedeck/change/${change}`))
    : words.goOn(code(`wavedeck apply ${change}`), code(`wavedeck checklist ${change}`))
}

function evidence(task: TaskReport, words: Words): string[] {
  const rows = task.checklist.map((item) => [
    text(item.text),
    words.dimensions[item.dimension],
    words.states[stateOf(item)],
    describeEvidence(item.evidence, item, words),
  ])
  const blocks = [`### ${title(task, words)}`]
  if (task.override) {
    const { of, by, at, why } = task.override
    const decision = of === 'gate' ? words.accepted : words.overruled
    blocks.push(words.labelled(decision(text(by), text(at)), text(why)))
  }
  const facts = [
    ...task.checks.flatMap((run) =>
      run.name === null ? [] : `- ${words.check(text(run.name), describeRun(run, words))}`,
    ),
    ...task.flags.map((flag) => `- ${words.labelled(words.flagged, text(inEnglish(flag.text)))}`),
  ]
  if (facts.length > 0) blocks.push(facts.join('\n'))
  return [
    ...blocks,
    rows.length > 0 ? markdownTable(words.itemColumns, rows) : words.hasNoChecklist,
  ]
}

function describeEvidence(proof: Evidence, item: ItemView, words: Words): string {
  if (proof.kind === 'self-reported') return item.checked ? words.selfReported : words.noEvidence
  if (proof.kind === 'reviewed') return words.reviewed(text(proof.commit.slice(0, 7)))
  return describeRun(proof.run, words).replaceAll('|', '\\|')
}

function describeRun({ command, outcome, exitCode, commit }: CheckRun, words: Words): string {
  const exit = exitCode === null ? words.noExitCode : words.exit(exitCode)
  const result = outcome === 'timeout' ? words.timedOut : exit
  return words.ran(code(command), result, text(commit.slice(0, 7)))
}

const MARKS = { done: 'x', open: ' ', skipped: '-' }

function stateOf({ checked, skipped }: ItemView): keyof typeof MARKS {
  if (skipped) return 'skipped'
  return checked ? 'done' : 'open'
}

function title({ id, name }: TaskReport, words: Words): string {
  return name === id ? text(id) : words.labelled(text(id), text(name))
}

function percent(value: number | null): string {
  return value === null ? '-' : `${value}%`
}

function code(value: string): string {
  const line = oneLine(value, Infinity)
  const runs = line.match(/`+/g) ?? []
  const fence = '`'.repeat(runs.reduce((longest, run) => Math.max(longest, run.length), 0) + 1)
  const padding = runs.length > 0 ? ' ' : ''
  return fence + padding + line + padding + fence
}
