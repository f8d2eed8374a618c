import { isDeepStrictEqual } from 'node:util'
import { msg } from '#contract/message'
import { type PlanOperation, type TaskFields } from '#contract/plan-edit'
import { explained } from '../../../system/problem'
import { quote } from '../../findings'
import { formatLimit, MAX_WAVE } from '../../limits'
import { mergeLists, mergeValues } from '../../three-way'
import { arrangeWaves } from '../arrange'
import { needsAllEarlier } from '../dependencies'
import { assertItemCount, assertNoNewLaterDependency, parseEdited } from './check'
import { writeDependencies, type Graph } from './dependencies'
import { setDescription } from './description'
import { setChoice, setName, setRequirements } from './fields'
import { addItem, deleteItem, editItem } from './items'
import { PlanSource } from './source'
import { addTask, deleteTask, nextTaskId, splitTask } from './tasks'
import { typedItems } from './typed-items'
import { valueOf } from '../layout'
import { idKey } from '../markdown/inline'
import type { Plan, Task } from '../model'
import { waveSplices } from './move'
import { parsePlan } from '../parse'
import type { NewItem } from '../render'

type Operation<Name> = Extract<PlanOperation, { op: Name }>

interface Editing {
  source: PlanSource
  plan: Plan
  /** What each task is to depend on afterwards. An operation changes it in place. */
  graph: Graph
}

/** Makes one edit of a plan, and changes no byte that it does not concern. */
export function applyOperation(text: string, file: string, operation: PlanOperation): string {
  const plan = parsePlan(text, file)
  const source = new PlanSource(text, file)
  const graph: Graph = new Map(plan.tasks.map(({ id, dependencies }) => [id, dependencies]))
  const editing = { source, plan, graph }

  // Dependencies are written last, because shorthand such as `ALL` is resolved against the edited
  // plan.
  const edited = writeDependencies(edit(editing, operation), graph)
  const after = parseEdited(edited)
  const onlyInherits = operation.op === 'split_task' || operation.op === 'delete_task'
  if (!onlyInherits) assertNoNewLaterDependency(source, [plan], after)
  assertItemCount(source, plan, after, itemsAdded(editing, operation))
  return /[\r\n]$/.test(text) ? edited.text : edited.text.replace(/(?:\r\n|\n|\r)$/, '')
}

function edit(editing: Editing, operation: PlanOperation): PlanSource {
  const { source, plan } = editing
  switch (operation.op) {
    case 'add_task':
      return add(editing, operation)
    case 'edit_task':
      return change(editing, operation)
    case 'split_task':
      return split(editing, operation)
    case 'delete_task':
      return remove(editing, taskOf(editing, operation.task))
    case 'add_item':
      return addItems(source, operation.task, typedItems(operation.text))
    case 'edit_item': {
      const [own, ...others] = retyped(operation)
      return addItems(editItem(source, { ...operation, text: own?.text }), operation.task, others)
    }
    case 'delete_item':
      return deleteItem(source, operation)
    case 'insert_wave':
      assertSameWave(editing, operation)
      return setWaves(source, ({ wave }) => (wave >= operation.wave ? wave + 1 : wave))
    case 'delete_wave':
      assertSameWave(editing, operation)
      return deleteWave(editing, operation.wave)
    case 'arrange': {
      const waves = arrangeWaves(plan, operation.fixed)
      return setWaves(source, ({ id, wave }) => waves.get(id) ?? wave)
    }
  }
}

function addItems(source: PlanSource, task: string, items: NewItem[]): PlanSource {
  return items.reduce((grown, item) => addItem(grown, task, item), source)
}

function retyped({ text, was }: Operation<'edit_item'>): NewItem[] {
  return text === undefined || text === was ? [] : typedItems(text)
}

function deleteWave({ source, plan: { tasks } }: Editing, deleted: number): PlanSource {
  const isLast = tasks.every(({ wave }) => wave <= deleted)
  if (tasks.every(({ wave }) => wave === deleted))
    throw source.refusal(explained('edit.onlyWave', { wave: deleted }))
  const firstMoved = isLast ? deleted : deleted + 1
  return setWaves(source, ({ wave }) => (wave >= firstMoved ? wave - 1 : wave))
}

function add({ source, graph }: Editing, operation: Operation<'add_task'>): PlanSource {
  const id = operation.id ?? nextTaskId(source, operation.name)
  const checklist = operation.items.flatMap(typedItems)
  const edited = addTask(source, { ...operation, id, checklist })
  for (const task of source.tasks) {
    const takesItIn =
      task.wave > operation.wave && needsAllEarlier(valueOf(task, 'dependencies').text)
    if (takesItIn) graph.set(task.id, [...(graph.get(task.id) ?? []), id])
  }
  graph.set(id, knownIds(edited, operation.dependencies))
  return edited
}

function change(editing: Editing, operation: Operation<'edit_task'>): PlanSource {
  const task = taskOf(editing, operation.task)
  const { name, profile, agent, requirements, dependencies } = rebased(editing, task, operation)
  let { source } = editing
  if (dependencies) editing.graph.set(task.id, knownIds(source, dependencies))
  if (operation.description) source = setDescription(source, task, operation.description)
  if (name !== undefined) source = setName(source, task, name)
  if (requirements) source = setRequirements(source, task, requirements)
  if (profile !== undefined) source = setChoice(source, task, 'profile', profile)
  if (agent !== undefined) source = setChoice(source, task, 'agent', agent)
  return source
}

/** The fields to write, given what has happened to the task since the editor read it. */
function rebased(
  { source }: Editing,
  task: Task,
  edit: Operation<'edit_task'>,
): Partial<TaskFields> {
  const { was, dependencies, requirements } = edit
  if (!was) return edit
  for (const field of ['name', 'profile', 'agent'] as const) {
    const wanted = edit[field]
    if (wanted === undefined || mergeValues(was[field], wanted, task[field]) !== undefined) continue
    const values = {
      task: task.id,
      field: msg(`edit.field.${field}`),
      now: quote(task[field] ?? ''),
    }
    throw source.refusal(explained('edit.fieldChanged', values), task.line)
  }
  return {
    ...edit,
    dependencies: dependencies && mergeLists(was.dependencies, dependencies, task.dependencies),
    requirements: requirements && mergeLists(was.requirements, requirements, task.requirements),
  }
}

function assertSameWave(
  { source, plan }: Editing,
  { wave, tasks: seen }: Operation<'insert_wave' | 'delete_wave'>,
): void {
  const present = plan.tasks.filter((task) => task.wave === wave).map(({ id }) => id)
  if (!seen || isDeepStrictEqual(new Set(seen), new Set(present))) return
  throw source.refusal(explained('edit.waveChanged', { wave }))
}

function split(editing: Editing, { task, name, items }: Operation<'split_task'>): PlanSource {
  const { source, graph } = editing
  const old = taskOf(editing, task)
  const id = nextTaskId(source, name)
  replaceDependency(graph, old.id, [old.id, id])
  graph.set(id, old.dependencies)
  return splitTask(source, old, { id, name, items })
}

function remove({ source, graph }: Editing, task: Task): PlanSource {
  replaceDependency(graph, task.id, task.dependencies)
  return deleteTask(source, task.id)
}

function replaceDependency(graph: Graph, old: string, ids: string[]): void {
  const replace = (id: string) => (id === old ? ids : [id])
  for (const [task, needed] of graph) graph.set(task, needed.flatMap(replace))
}

function setWaves(
  source: PlanSource,
  waveOf: (task: { id: string; wave: number }) => number,
): PlanSource {
  const splices = source.tasks.flatMap((task) => {
    const wave = waveOf(task)
    if (wave <= MAX_WAVE) return wave === task.wave ? [] : waveSplices(task, wave)
    throw source.refusal(
      explained('edit.pastLastWave', { task: task.id, max: formatLimit(MAX_WAVE) }),

      task.row.line.number,
    )
  })
  return source.with(splices)
}

function itemsAdded(editing: Editing, operation: PlanOperation): number {
  if (operation.op === 'add_task') return operation.items.flatMap(typedItems).length
  if (operation.op === 'delete_task') return -taskOf(editing, operation.task).checklist.length
  if (operation.op === 'add_item') return typedItems(operation.text).length
  if (operation.op === 'edit_item') return retyped(operation).slice(1).length
  return operation.op === 'delete_item' ? -1 : 0
}

function taskOf({ source, plan }: Editing, id: string): Task {
  const task = plan.tasks.find((each) => each.id === id)
  if (task) return task
  throw source.unknownTask(id)
}

function knownIds(source: PlanSource, written: string[]): string[] {
  const ids = new Map(source.tasks.map(({ id }) => [idKey(id), id]))
  return written.map((each) => {
    const id = ids.get(idKey(each))
    if (id === undefined) throw source.unknownTask(each)
    return id
  })
}
