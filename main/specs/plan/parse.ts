import { taskStatusSchema, type TaskStatus } from '#contract/progress'
import { memoizeLast } from '../../system/memo'
import { explained } from '../../system/problem'
import { plainText } from '../../system/text'
import { Findings, quote } from '../findings'
import { formatLimit, MAX_DEPENDENCIES } from '../limits'
import { DependencyResolver, splitReferences } from './dependencies'
import { computeEffectiveWaves, warnOfLaterDependencies } from './graph'
import { readLayout, valueOf, type TaskLayout } from './layout'
import { withoutMarkup, withoutNotes } from './markdown/inline'
import type { Plan, Task } from './model'
import { cellOf } from './overview'
import { requirementsIn } from './requirement-mentions'
import { secondOpinionsIn } from './second-opinions'
import { readStatusText } from './status-words'

const TOO_MANY = explained('plan.tooManyDependencies', { limit: formatLimit(MAX_DEPENDENCIES) })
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
    findings.warn(row.line.number, explained('plan.noSection', { task: id }))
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
    ...(section && secondOpinionsIn(section, id, findings)),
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
    findings.warn(
      line,
      explained('plan.unknownStatus', { ...values, statuses: taskStatusSchema.options }),
    )
  } else if (doubt === 'conflict') {
    findings.warn(line, explained('plan.conflictingStatus', values))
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
          explained('plan.unknownDependency', {
            task: quote(layout.id),
            dependency: quote(reference),
          }),
        )
      }
      total += ids?.length ?? 1
      if (total > MAX_DEPENDENCIES) throw findings.fatal(line, TOO_MANY)
      for (const id of ids ?? []) dependencies.add(id)
    }
    return [...dependencies]
  }
}
