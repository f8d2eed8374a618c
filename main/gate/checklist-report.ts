import type { CheckRun, Evidence } from '#contract/evidence'
import type { Message } from '#contract/message'
import { translator, type Translator } from '#contract/messages/languages'
import { dimensionSchema, type Dimension } from '#contract/score'
import type { ItemView, TaskView } from '#contract/task'
import type { Language } from '#contract/workflow'
import { builtInTemplate, renderTemplate } from '../specs/templates'
import { localTime } from '../system/local-time'
import { inertMarkdown as text, markdownTable, oneLine } from '../system/text'

export type TaskReport = Pick<
  TaskView,
  'id' | 'name' | 'status' | 'checklist' | 'score' | 'override' | 'flags' | 'verdict'
> & {
  /** The runs that judged its present commit. */
  checks: CheckRun[]
  passed: boolean
  /** One-line reasons beyond the score, such as a failed check. */
  failures: Message[]
}

export interface ChecklistReport {
  change: string
  branch: string
  language: Language
  /** The project's own, if it has one. */
  template?: string
  date: Date
  threshold: number
  score: number | null
  passed: boolean
  tasks: TaskReport[]
  /** The checks that fail on the change branch. */
  failures: Message[]
}

const DIMENSIONS = dimensionSchema.options
const ITEM_COLUMNS = ['item', 'dimension', 'state', 'evidence'] as const

/** The text of `checklist-result.md`. */
export function renderChecklistReport(report: ChecklistReport): string {
  const t = translator(report.language)
  const failing = report.tasks.filter(({ passed }) => !passed)
  const shortfalls = failing.flatMap((task) => shortfall(task, t))
  const filled = renderTemplate(layoutOf(report), {
    name: text(report.change),
    change_name: text(report.change),
    date: localTime(report.date).day,
    summary: summary(report, t),
    overview: overview(report.tasks, t),
    failures:
      failing.length > 0 ? [`## ${t('report.failingTasks')}`, ...shortfalls].join('\n\n') : '',
    next_step: nextStep(report, t),
    evidence: report.tasks.flatMap((task) => evidence(task, t)).join('\n\n'),
  })
  return `${filled.trimEnd()}\n`
}

/**
 * A template without a place for the scores cannot hold this report. cc-spec installs such a
 * template under the same name.
 */
function layoutOf({ template = '', language }: ChecklistReport): string {
  const hasOverview = renderTemplate(template, { overview: '' }) !== renderTemplate(template, {})
  return hasOverview ? template : builtInTemplate('checklist', language)
}

function summary(
  { date, passed, score, threshold, tasks, failures }: ChecklistReport,
  t: Translator,
): string {
  const line = (label: string, value: string) =>
    `- ${t('text.labelled', { label: `**${label}**`, value })}`
  const passing = tasks.filter((task) => task.passed)
  return [
    line(t('report.result'), passed ? t('report.passed') : t('report.notPassed')),
    ...failures.map((failure) => line(t('report.onBranch'), text(t.render(failure)))),
    line(t('report.tasksPassed'), t('report.share', { part: passing.length, whole: tasks.length })),
    line(t('report.meanScore'), score === null ? t('report.nothingToScore') : percent(score)),
    line(t('report.threshold'), t('report.forEachTask', { threshold: percent(threshold) })),
    line(t('report.date'), localTime(date).day),
  ].join('\n')
}

function overview(tasks: TaskReport[], t: Translator): string {
  const names = DIMENSIONS.map((dimension) => t(`dimension.${dimension}`))
  const rows = tasks.map((task) => [
    text(task.id),
    t(`report.status.${task.status}`),
    percent(task.score.total),
    ...DIMENSIONS.map((dimension) => percent(task.score.dimensions[dimension].percent)),
    t(`report.verdict.${verdictOf(task)}`),
  ])
  return markdownTable(
    [
      t('report.column.task'),
      t('report.column.status'),
      t('report.column.score'),
      ...names,
      t('report.result'),
    ],
    rows,
  )
}

function verdictOf({
  passed,
  verdict,
}: TaskReport): 'passed' | 'failed' | 'accepted' | 'unchecked' {
  if (!passed) return 'failed'
  if (verdict?.outcome === 'accepted') return 'accepted'
  return verdict?.outcome === 'proved' ? 'passed' : 'unchecked'
}

function shortfall(task: TaskReport, t: Translator): string[] {
  const { total, threshold } = task.score
  const fixes = suggestedFixes(task, t).map((fix, index) => `${index + 1}. ${fix}`)
  return [
    `### ${title(task, t)}`,
    total === null
      ? t('report.hasNoScore')
      : t('report.scored', { score: percent(total), needed: percent(threshold) }),
    ...DIMENSIONS.flatMap((dimension) => dimensionDetail(task, dimension, t)),
    ...(fixes.length > 0 ? [`#### ${t('report.suggestedFixes')}`, fixes.join('\n')] : []),
  ]
}

function dimensionDetail(task: TaskReport, dimension: Dimension, t: Translator): string[] {
  const items = task.checklist.filter((item) => item.dimension === dimension)
  if (items.length === 0) return []
  const score = task.score.dimensions[dimension]
  const tally =
    score.percent === null
      ? t('report.allSkipped')
      : `${t('report.share', { part: score.ticked, whole: score.counted })}, ${percent(score.percent)}`
  const lines = items.map((item) => `- [${MARKS[stateOf(item)]}] ${text(item.text)}`)
  return [
    `#### ${t('text.withAside', { text: t(`dimension.${dimension}`), aside: tally })}`,
    lines.join('\n'),
  ]
}

/** Failures first, since no score outweighs them, and then the items that add the most points. */
function suggestedFixes({ failures, checklist, score }: TaskReport, t: Translator): string[] {
  const worth = ({ dimension }: ItemView): number => {
    const { weight, counted } = score.dimensions[dimension]
    return weight / Math.max(counted, 1)
  }
  const open = checklist
    .filter((item) => stateOf(item) === 'open')
    .sort((a, b) => worth(b) - worth(a))
    .map((item) =>
      t('text.withAside', { text: text(item.text), aside: t(`dimension.${item.dimension}`) }),
    )
  return [
    ...failures.map((failure) =>
      t('text.labelled', { label: t('report.resolve'), value: text(t.render(failure)) }),
    ),
    ...open.map((item) => t('text.labelled', { label: t('report.finish'), value: item })),
  ]
}

function nextStep({ passed, change, branch }: ChecklistReport, t: Translator): string {
  return passed
    ? t('report.review', { branch: code(branch) })
    : t('report.goOn', {
        apply: code(`wavedeck apply ${change}`),
        checklist: code(`wavedeck checklist ${change}`),
      })
}

function evidence(task: TaskReport, t: Translator): string[] {
  const rows = task.checklist.map((item) => [
    text(item.text),
    t(`dimension.${item.dimension}`),
    t(`report.item.${stateOf(item)}`),
    describeEvidence(item.evidence, t),
  ])
  const blocks = [`### ${title(task, t)}`, ...describeVerdict(task, t)]
  if (task.override) {
    const { of, by, at, why } = task.override
    const decision = t(of === 'gate' ? 'report.accepted' : 'report.overruled', {
      by: text(by),
      at: text(at),
    })
    blocks.push(t('text.labelled', { label: decision, value: text(why) }))
  }
  const facts = [
    ...task.checks.flatMap((run) =>
      run.name === null
        ? []
        : `- ${t('report.check', { name: text(run.name), run: describeRun(run, t) })}`,
    ),
    ...task.flags.map(
      (flag) =>
        `- ${t('text.labelled', { label: t('report.flagged'), value: text(t.render(flag.text)) })}`,
    ),
  ]
  if (facts.length > 0) blocks.push(facts.join('\n'))
  return [
    ...blocks,
    rows.length > 0
      ? markdownTable(
          ITEM_COLUMNS.map((column) => t(`report.column.${column}`)),
          rows,
        )
      : t('report.hasNoChecklist'),
  ]
}

function describeVerdict({ verdict }: TaskReport, t: Translator): string[] {
  if (!verdict) return [t('verdict.notJudged')]
  const outdated = verdict.outdatedBy ? ` ${t(`verdict.outdated.${verdict.outdatedBy}`)}` : ''
  const proofs = verdict.proofs.map(
    (proof) =>
      `- ${t('text.labelled', { label: t(`report.proof.${proof.outcome}`), value: text(t.render(proof.text)) })}`,
  )
  return [text(t.render(verdict.text)) + outdated, proofs.join('\n')].filter(Boolean)
}

function describeEvidence(proof: Evidence, t: Translator): string {
  if (proof.kind === 'none') return t('report.noEvidence')
  if (proof.kind === 'self-reported') return t('report.selfReported')
  if (proof.kind === 'reviewed')
    return t('report.reviewed', { commit: text(proof.commit.slice(0, 7)) })
  return describeRun(proof.run, t).replaceAll('|', '\\|')
}

function describeRun({ command, outcome, exitCode, commit }: CheckRun, t: Translator): string {
  const exit = exitCode === null ? t('report.noExitCode') : t('report.exit', { code: exitCode })
  const result = outcome === 'timeout' ? t('report.timedOut') : exit
  return t('report.ran', { command: code(command), result, commit: text(commit.slice(0, 7)) })
}

const MARKS = { done: 'x', open: ' ', skipped: '-' }

function stateOf({ checked, skipped }: ItemView): keyof typeof MARKS {
  if (skipped) return 'skipped'
  return checked ? 'done' : 'open'
}

function title({ id, name }: TaskReport, t: Translator): string {
  return name === id ? text(id) : t('text.labelled', { label: text(id), value: text(name) })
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
