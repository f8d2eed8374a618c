import { isDeepStrictEqual } from 'node:util'
import { explained } from '../../../system/problem'
import { lineEndOf, type Splice } from '../../splice'
import { mergeEdits, mergeLists, mergeValues } from '../../three-way'
import { needsAllEarlier } from '../dependencies'
import { assertNoNewLaterDependency, parseEdited } from './check'
import { writeDependencies, type Graph } from './dependencies'
import { linesOfSection, restoreTask, sectionSplice } from './restore'
import { sectionRemoval } from './sections'
import { PlanSource } from './source'
import { deleteTask } from './tasks'
import { valueOf, type TaskLayout } from '../layout'
import type { Span } from '../markdown/inline'
import { scanLines } from '../markdown/lines'
import type { Plan, Task } from '../model'
import { waveSplices } from './move'
import { cellOf } from '../overview'
import { analyzePlan } from '../parse'

/** Two texts of one plan. Going from the text after an edit to the text before it undoes that edit. */
export interface PlanStep {
  from: string
  to: string
}

interface Version {
  source: PlanSource
  plan: Plan
  tasks: Map<string, Task>
  layouts: Map<string, TaskLayout>
}

type Versions = Record<'from' | 'to' | 'now', Version>

/** The cells that an edit writes as text. Waves and dependencies are merged by their meaning. */
const TEXT_COLUMNS = ['name', 'task', 'summary', 'profile', 'agent'] as const

/**
 * Makes a step in the plan as it is now. It goes task by task, so it keeps every other edit, however
 * near, and is refused only where it would overwrite one or break a dependency.
 */
export function replayStep(text: string, file: string, step: PlanStep): string {
  if (text === step.from) return step.to
  const from = versionOf(step.from, file)
  const to = versionOf(step.to, file)
  const now = versionOf(text, file)
  const versions = { from, to, now }

  const kept = [...now.tasks.keys()].filter((id) => from.tasks.has(id) && to.tasks.has(id))
  let source = now.source.with(kept.flatMap((id) => textSplices(id, versions)))
  const graph = mergedGraph(kept, versions)
  source = source.with(source.tasks.flatMap((task) => spellingSplices(task, graph, versions)))
  source = withWaves(source, new Map(kept.map((id) => [id, mergedWave(id, versions)])))

  for (const task of to.plan.tasks.filter(({ id }) => !from.tasks.has(id))) {
    if (now.tasks.has(task.id))
      throw now.source.refusal(explained('undo.idTaken', { task: task.id }))
    source = restoreTask(source, to.source, task.id)
    graph.set(task.id, surviving(task.dependencies, versions))
    source = withWaves(source, new Map([[task.id, fittingWave(task, source, graph, to)]]))
  }
  for (const { id } of from.plan.tasks) {
    if (to.tasks.has(id) || !now.tasks.has(id)) continue
    assertRemovable(id, graph, versions)
    source = deleteTask(source, id)
  }

  const edited = writeDependencies(source, graph)
  // What was out of order before the edit may be so again.
  assertNoNewLaterDependency(now.source, [now.plan, to.plan], parseEdited(edited))
  return edited.text
}

/** The tasks that a step adds, removes or rewords, as against those whose wave or dependencies it only adjusts. */
export function tasksEditedBy(step: PlanStep, file: string): string[] {
  const [from, to] = [versionOf(step.from, file), versionOf(step.to, file)]
  const gist = (task: Task | undefined) =>
    task && [task.name, task.profile, task.agent, task.requirements, task.checklist]
  return [...new Set([...from.tasks.keys(), ...to.tasks.keys()])].filter(
    (id) => !isDeepStrictEqual(gist(from.tasks.get(id)), gist(to.tasks.get(id))),
  )
}

function versionOf(text: string, file: string): Version {
  const { plan, layouts } = analyzePlan(text, file)
  return {
    source: new PlanSource(text, file),
    plan,
    tasks: new Map(plan.tasks.map((task) => [task.id, task])),
    layouts: new Map(layouts.map((layout) => [layout.id, layout])),
  }
}

function textSplices(id: string, versions: Versions): Splice[] {
  const { from, to, now } = versions
  const cells = TEXT_COLUMNS.flatMap((column) => {
    const [base, wanted, cell] = [from, to, now].map(({ layouts }) => {
      const row = layouts.get(id)?.row
      return row && cellOf(row, column)
    })
    if (!base || !wanted || !cell || base.text === wanted.text) return []
    const text = mergeValues(base.text, wanted.text, cell.text)
    if (text === undefined) throw collision(id, now)
    return { ...cell, text }
  })
  return [...cells, ...sectionSplices(id, versions)]
}

function sectionSplices(id: string, { from, to, now }: Versions): Splice[] {
  const [base, wanted] = [sectionText(from, id), sectionText(to, id)]
  if (base === wanted) return []
  const present = sectionText(now, id)
  const merged = mergeEdits(base, wanted, present, { keepsAdditions: true })
  if (merged === undefined || (wanted === '' && merged !== '')) throw collision(id, now)
  if (merged === present) return []

  const section = now.layouts.get(id)?.section
  const oldSection = to.layouts.get(id)?.section
  if (!section) return oldSection ? [sectionSplice(now.source, to.source, oldSection)] : []
  if (merged === '') return sectionRemoval(section, scanLines(now.source.text).lines)
  const first = section.heading.line
  const last = linesOfSection(section).at(-1) ?? first
  const text = withFieldValues(merged, now, id).slice(0, -1)
  return [
    {
      start: first.start,
      end: last.start + last.raw.length,
      text: text.replaceAll('\n', lineEndOf(now.source.text)),
    },
  ]
}

/** Stands for the values that are kept in step with the table, which are no part of a section's own text. */
const FIELD_MARKS = { status: '\0s', wave: '\0w', dependencies: '\0d' } as const
const MARKED_FIELDS = ['status', 'wave', 'dependencies'] as const

function sectionText({ layouts }: Version, id: string): string {
  const section = layouts.get(id)?.section
  if (!section) return ''
  return linesOfSection(section)
    .map(({ raw, start, number }) => {
      const name = MARKED_FIELDS.find((each) => section.fields[each]?.line === number)
      const value = name && section.fields[name]
      if (!name || !value) return `${raw}\n`
      return `${raw.slice(0, value.start - start)}${FIELD_MARKS[name]}${raw.slice(value.end - start)}\n`
    })
    .join('')
}

function withFieldValues(text: string, { layouts }: Version, id: string): string {
  const fields = layouts.get(id)?.section?.fields
  return MARKED_FIELDS.reduce(
    (filled, name) => filled.replace(FIELD_MARKS[name], () => fields?.[name]?.text ?? '-'),
    text,
  )
}

function mergedWave(id: string, { from, to, now }: Versions): number {
  const [base, wanted, present] = [from, to, now].map(({ tasks }) => tasks.get(id)?.wave)
  const wave = mergeValues(base, wanted, present)
  if (wave === undefined) throw collision(id, now)
  return wave
}

function withWaves(source: PlanSource, waves: Map<string, number>): PlanSource {
  return source.with(
    source.tasks.flatMap((task) => {
      const wave = waves.get(task.id) ?? task.wave
      return wave === task.wave ? [] : waveSplices(task, wave)
    }),
  )
}

/** Its old wave, or the nearest that its dependencies and its dependents now allow. */
function fittingWave({ id, wave }: Task, source: PlanSource, graph: Graph, to: Version): number {
  const needed = new Set(graph.get(id))
  const moved = source.tasks.filter((task) => task.wave !== to.tasks.get(task.id)?.wave)
  const earliest = moved.filter((task) => needed.has(task.id)).map((task) => task.wave)
  const latest = moved.filter((task) => graph.get(task.id)?.includes(id)).map((task) => task.wave)
  return Math.max(Math.min(wave, ...latest), ...earliest)
}

/** Dependencies that nobody else has touched get their old spelling back, such as `01-03`. */
function spellingSplices(task: TaskLayout, graph: Graph, { from, to }: Versions): Splice[] {
  if (!graph.has(task.id)) return []
  const [base, wanted] = [from, to].map(({ layouts }) => dependencySpans(layouts.get(task.id)))
  return dependencySpans(task).flatMap((span, index) => {
    const text = wanted?.[index]?.text
    return span && text && span.text === base?.[index]?.text ? { ...span, text } : []
  })
}

function dependencySpans(task: TaskLayout | undefined): (Span | undefined)[] {
  return task ? [cellOf(task.row, 'dependencies'), task.section?.fields.dependencies] : []
}

/** Only the tasks whose dependencies the step changes, in meaning or in spelling. */
function mergedGraph(ids: string[], versions: Versions): Graph {
  const { from, to, now } = versions
  const graph: Graph = new Map()
  for (const id of ids) {
    const [base = [], wanted = [], present = []] = [from, to, now].map(
      ({ tasks }) => tasks.get(id)?.dependencies,
    )
    const [before, after] = [from, to].map(({ layouts }) =>
      dependencySpans(layouts.get(id)).map((span) => span?.text),
    )
    if (isDeepStrictEqual([base, before], [wanted, after])) continue
    graph.set(id, surviving(mergeLists(base, wanted, present), versions))
  }
  return graph
}

/** Without the tasks that have been deleted by hand. */
function surviving(ids: string[], { from, now }: Versions): string[] {
  return ids.filter((id) => now.tasks.has(id) || !from.tasks.has(id))
}

function assertRemovable(id: string, graph: Graph, { from, now }: Versions): void {
  const contents = (version: Version) => {
    const { name, profile, agent, dependencies = [] } = version.tasks.get(id) ?? {}
    const needed = dependencies.filter((each) => now.tasks.has(each))
    return [sectionText(version, id), name, profile, agent, new Set(needed)]
  }
  if (!isDeepStrictEqual(contents(from), contents(now))) throw collision(id, now)
  const dependent = now.plan.tasks.find(
    (task) =>
      (graph.get(task.id) ?? task.dependencies).includes(id) &&
      !needsAllEarlier(valueOf(now.source.task(task.id), 'dependencies').text),
  )
  if (dependent)
    throw now.source.refusal(explained('undo.stillNeeded', { task: id, dependent: dependent.id }))
}

function collision(task: string, { source, tasks }: Version): Error {
  return source.refusal(explained('undo.collision', { task }), tasks.get(task)?.line)
}
