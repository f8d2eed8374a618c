import path from 'node:path'
import { hasGap } from '#contract/evidence'
import { msg, type Message } from '#contract/message'
import type { ChangeScore } from '#contract/score'
import type { TaskView } from '#contract/task'
import { renderChecklistReport, type TaskReport } from '../gate/checklist-report'
import { hasFailed } from '../gate/checks'
import { latestRuns } from '../gate/evidence'
import { describeCheck } from '../gate/failures'
import { scoreChange } from '../gate/score'
import { changeFolder } from '../specs/paths'
import { updateStatus, type PassRule } from '../specs/status'
import { ownTemplate } from '../specs/templates'
import { writeReport } from '../specs/text-file'
import { changeLanguage } from '../workflow/change-language'
import { taskViews, type ViewSources } from './task-view'

type JudgedTask = TaskView & TaskReport

/** Whether each task passes, on its score and on the evidence for its present commit. */
export function judgeTasks(sources: ViewSources, rule: PassRule): JudgedTask[] {
  const { change } = sources
  const { threshold = sources.config.scoring.threshold, isFlat } = rule
  const config = { ...sources.config, scoring: { ...sources.config.scoring, threshold, isFlat } }
  return taskViews({ ...sources, config })
    .filter(({ side }) => !side)
    .map((task) => {
      const checks = latestRuns(change.job(task.id).currentRound?.checks ?? [])
      const failures =
        task.verdict?.outcome === 'proved' ? [] : checks.filter(hasFailed).map(describeCheck)
      if (task.state === 'failed' && task.score.passed && failures.length === 0)
        failures.push(task.reason.text)
      const { reopenedAt, freshAt, lastMerge } = change.states.get(task.id)
      const isMerged = task.status === 'completed' && lastMerge !== null
      // One that was only ticked by hand is scored, as unchecked.
      if (
        !isMerged &&
        failures.length === 0 &&
        (freshAt ?? (task.status !== 'completed' ? reopenedAt : null))
      )
        failures.push(msg(lastMerge || !freshAt ? 'gate.sentBack' : 'gate.notMerged'))
      // A person who accepted a task has decided that it passes.
      const passed =
        (isMerged && task.override?.of === 'gate') || (task.score.passed && failures.length === 0)
      return { ...task, checks, passed, failures }
    })
}

/** The checklist stage: scores every task, writes the report, and sends a change that fails back to apply. */
export function runChecklist(
  sources: ViewSources,
  rule: PassRule,
  failures: Message[],
): ChangeScore {
  const { store, change } = sources
  const { threshold = sources.config.scoring.threshold } = rule
  const tasks = judgeTasks(sources, rule)
  const { score } = scoreChange(tasks.map((task) => task.score))
  const passed = failures.length === 0 && tasks.every((task) => task.passed)

  const date = new Date()
  const report = path.join(changeFolder(store.root, change.name), 'checklist-result.md')
  const layout = {
    language: changeLanguage(store.root, change.name, sources.config),
    template: ownTemplate(store.root, 'checklist'),
  }
  writeReport(
    store.root,
    report,
    renderChecklistReport({
      branch: change.branch,
      change: change.name,
      date,
      threshold,
      score,
      passed,
      tasks,
      failures,
      ...layout,
    }),
  )
  updateStatus(store.root, change.name, {
    currentStage: passed ? 'checklist' : 'apply',
    stages: {
      checklist: {
        status: passed ? 'completed' : 'failed',
        completed_at: passed ? date.toISOString() : null,
        threshold,
        method: rule.isFlat ? 'flat' : null,
      },
    },
  })

  return {
    change: change.name,
    passed,
    threshold,
    score,
    report: path.relative(store.root, report),
    failures,
    tasks: tasks.map((task) => ({
      id: task.id,
      score: task.score.total,
      passed: task.passed,
      dimensions: percentages(task),
      failures: task.failures,
      overridden: task.override !== null,
      verdict: task.verdict?.outcome ?? (task.passed ? 'unchecked' : null),
      hasGap: hasGap(task.verdict?.proofs ?? []),
    })),
  }
}

function percentages({
  score: { dimensions },
}: TaskView): ChangeScore['tasks'][number]['dimensions'] {
  return {
    functionality: dimensions.functionality.percent,
    code_quality: dimensions.code_quality.percent,
    test_coverage: dimensions.test_coverage.percent,
    documentation: dimensions.documentation.percent,
  }
}
