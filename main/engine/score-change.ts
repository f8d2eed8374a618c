import path from 'node:path'
import { msg } from '#contract/message'
import type { ChangeScore } from '#contract/score'
import type { TaskView } from '#contract/task'
import { renderChecklistReport, type TaskReport } from '../gate/checklist-report'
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
  return taskViews({ ...sources, config }).map((task) => {
    const checks = latestRuns(change.job(task.id).currentRound?.checks ?? [])
    const failures = checks.filter(({ outcome }) => outcome !== 'passed').map(describeCheck)
    if (task.state === 'failed' && task.score.passed && failures.length === 0)
      failures.push(task.reason.text)
    const isSentBack = task.status !== 'completed' && change.states.get(task.id).reopenedAt !== null
    if (isSentBack && failures.length === 0) failures.push(msg('gate.sentBack'))
    // A person who accepted a task has decided that it passes.
    const passed =
      (task.override?.of === 'gate' && !isSentBack) || (task.score.passed && failures.length === 0)
    return { ...task, checks, passed, failures }
  })
}

/** The checklist stage: scores every task, writes the report, and sends a change that fails back to apply. */
export function runChecklist(sources: ViewSources, rule: PassRule): ChangeScore {
  const { store, change } = sources
  const { threshold = sources.config.scoring.threshold } = rule
  const tasks = judgeTasks(sources, rule)
  const { score } = scoreChange(tasks.map((task) => task.score))
  const passed = tasks.every((task) => task.passed)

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
      change: change.name,
      date,
      threshold,
      score,
      passed,
      tasks,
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
    tasks: tasks.map((task) => ({
      id: task.id,
      score: task.score.total,
      passed: task.passed,
      dimensions: percentages(task),
      failures: task.failures,
      overridden: task.override !== null,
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
