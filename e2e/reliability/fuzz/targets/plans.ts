import assert from 'node:assert/strict'
import { planOperationSchema } from '#contract/plan-edit'
import { taskStatusSchema } from '#contract/progress'
import { editTasks, moveTask } from '../../../../main/specs/plan/editing/edit'
import { applyOperation } from '../../../../main/specs/plan/editing/operations'
import { parsePlan } from '../../../../main/specs/plan/parse'
import { parseYamlPlan } from '../../../../main/specs/plan/yaml/plan'
import { mutateText } from '../mutate'
import { damagedFile, samplesOf, textOf, unlessRefused } from '../target'

const FILE = 'tasks.md'
const MARKDOWN = samplesOf('plan')
const YAML = samplesOf('yaml')
const OPERATIONS = planOperationSchema.options.map(({ shape }) => shape.op.value)

export const plans = {
  generate(random) {
    const isYaml = random.oneIn(3)
    const edit = {
      op: random.pick(OPERATIONS),
      task: random.below(5),
      other: random.below(5),
      wave: random.below(4),
      status: random.pick(taskStatusSchema.options),
      words: mutateText('Save a tag (verify: `npm test`)', random, MARKDOWN),
    }
    return { isYaml, file: damagedFile(isYaml ? YAML : MARKDOWN, random), edit }
  },

  check({ isYaml, file, edit }) {
    const text = textOf(file)
    const read = text === undefined ? undefined : unlessRefused(() => readPlan(text, isYaml))
    if (!read) return false
    const { markdown, plan } = read
    const task = plan.tasks[edit.task % plan.tasks.length]
    const other = plan.tasks[edit.other % plan.tasks.length]
    if (!task) return true

    // The engine makes this edit unasked, so a plan that was accepted may not refuse it.
    const ticks = new Map([[0, true]])
    const marked = editTasks(markdown, FILE, [{ id: task.id, status: edit.status, ticks }])
    const { tasks } = parsePlan(marked, FILE)
    assert.deepEqual(tasks.map(outline), plan.tasks.map(outline), 'A status changed the plan')
    assert.equal(tasks.find(({ id }) => id === task.id).status, edit.status, 'A status was lost')

    const move = { task: task.id, wave: edit.wave, before: other.id }
    unlessRefused(() => parsePlan(moveTask(markdown, FILE, move), FILE))
    const operation = operationOf(edit, task, other)
    const edited = operation && unlessRefused(() => applyOperation(markdown, FILE, operation))
    if (edited) parsePlan(edited, FILE)
    return true
  },
}

function readPlan(text, isYaml) {
  if (!isYaml) return { markdown: text, plan: parsePlan(text, FILE) }
  const readTemplate = (name) => (name === 'feature' ? '- [ ] It works\n' : undefined)
  return parseYamlPlan({ text, file: 'tasks.yaml', change: 'tags', readTemplate })
}

function outline({ id, wave, dependencies, checklist }) {
  return { id, wave, dependencies, items: checklist.map(({ text }) => text) }
}

/** It has every operation's fields, and the schema keeps those of the one that is named. */
function operationOf({ op, wave, words }, task, other) {
  return planOperationSchema.safeParse({
    op,
    wave,
    task: task.id,
    name: words,
    text: words,
    description: words,
    profile: wave === 0 ? words : undefined,
    requirements: wave === 1 ? [words] : undefined,
    dependencies: wave === 2 ? [other.id] : [],
    items: op === 'split_task' ? [{ was: task.checklist[0]?.text ?? '' }] : [words],
    was: task.checklist[0]?.text ?? '',
  }).data
}
