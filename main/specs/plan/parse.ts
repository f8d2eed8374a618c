import { msg } from '#contract/message'
import { taskStatusSchema, type TaskStatus } from '#contract/task'
import { memoizeLast } from '../../system/memo'
import { plainText } from '../../system/text'
import { Findings, quote } from '../findings'
import { formatLimit, MAX_DEPENDENCIES } from '../limits'
import { DependencyResolver, splitReferences } from './dependencies'
import { computeEffectiveWaves, warnOfLaterDependencies } from './graph'
import { withoutMarkup, withoutNotes } from './markdown/inline'
import { readLayout, valueOf, type TaskLayout } from './layout'
import type { Plan, Task } from './model'
import { cellOf } from './overview'
import { requirementsIn } from './requirement-mentions'
import { readStatusText } from './status-words'

const NO_CHOICE = /^([-—–]*|default|common|none|默认|无)$/i

/** Reads a `tasks.md`, or throws all of its problems. `file` is the name that they carry. */
export function parsePlan(text: string, file: string): Plan {
  return analyzePlan(text, file).plan
}

/**
 * The plan, and where each task is written. Cached, because a run parses the same text after one
 * edit and before the next.
 */
export const analyzePlan = memoizeLast((text: string, file: string) => {
  const findings = new Findings(file)
  const layouts = readLayout(text, findings)
  const dependenciesOf = dependencyReader(layouts, findings)
  const tasks = layouts.map((layout) => taskOf(layout, dependenciesOf(layout), findings))
  computeEffectiveWaves(tasks, findings)
  findings.throwIfProblems()
  warnOfLaterDependencies(tasks, findings)
  const plan: Plan = { tasks, warnings: findings.warnings() }
  return { plan, layouts }
})

function taskOf(layout: TaskLayout, dependencies: string[], findings: Findings): Task {
  const { id, wave, row, section } = layout
  if (!section) {
    findings.warn(
      row.line.number,
      msg('plan.noSection', { task: id }),
      msg('plan.noSection.remedy', { task: id }),
    )
  }
  return {
    id,
    // Control characters are removed, because the name appears in commit messages and terminals.
    name: plainText(nameOf(layout)) || id,
    wave,
    effectiveWave: wave,
    status: statusOf(layout, findings),
    dependencies,
    profile: choiceOf(layout, 'profile'),
    agent: choiceOf(layout, 'agent'),
    requirements: requirementsIn(section?.mentions ?? []),
    line: row.line.number,
    checklist: section?.items ?? [],
    description: section?.description ?? '',
  }
}

function nameOf({ id, row, section }: TaskLayout): string {
  if (section?.name) return section.name
  const cells = [cellOf(row, 'name'), cellOf(row, 'task'), cellOf(row, 'summary')]
  const names = cells.map((cell) => withoutMarkup(cell?.text ?? ''))
  return names.find((name) => name !== id && !/^[-—–]*$/.test(name)) ?? id
}

function choiceOf({ row, section }: TaskLayout, field: 'profile' | 'agent'): string | null {
  const written = [section?.fields[field], cellOf(row, field)]
  const names = written.map((span) => withoutMarkup(withoutNotes(span?.text ?? '')))
  return names.find((name) => !NO_CHOICE.test(name)) ?? null
}

function statusOf(layout: TaskLayout, findings: Findings): TaskStatus {
  const { text, line } = valueOf(layout, 'status')
  const { status, doubt } = readStatusText(text)
  const values = { task: layout.id, text: quote(text), status }
  if (doubt === 'unknown') {
    const remedy = msg('plan.unknownStatus.remedy', { statuses: taskStatusSchema.options })
    findings.warn(line, msg('plan.unknownStatus', values), remedy)
  } else if (doubt === 'conflict') {
    const message = msg('plan.conflictingStatus', values)
    findings.warn(line, message, msg('plan.conflictingStatus.remedy'))
  }
  return status
}

function dependencyReader(
  layouts: TaskLayout[],
  findings: Findings,
): (layout: TaskLayout) => string[] {
  const resolver = new DependencyResolver(layouts)
  let total = 0
  return (layout) => {
    const { text, line } = valueOf(layout, 'dependencies')
    const dependencies = new Set<string>()
    for (const reference of new Set(splitReferences(text))) {
      const ids = resolver.resolve(reference, layout)
      if (ids === null) {
        findings.problem(
          line,
          msg('plan.unknownDependency', { task: quote(layout.id), dependency: quote(reference) }),
          msg('plan.unknownDependency.remedy'),
        )
      }
      total += ids?.length ?? 1
      if (total > MAX_DEPENDENCIES) throw tooManyDependencies(line, findings)
      for (const id of ids ?? []) dependencies.add(id)
    }
    return [...dependencies]
  }
}

function tooManyDependencies(line: number, findings: Findings): Error {
  return findings.fatal(
    line,
    msg('plan.tooManyDependencies', { limit: formatLimit(MAX_DEPENDENCIES) }),
    msg('plan.tooManyDependencies.remedy'),
  )
}
