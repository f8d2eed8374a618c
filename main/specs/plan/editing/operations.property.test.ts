import fc from 'fast-check'
import { expect, test } from 'vitest'
import { plans, writePlan } from '../../testing/plans'
import { awkwardText } from '../../testing/texts'
import { typedItems } from './typed-items'
import { withoutBreaks } from '../one-line'
import { applyOperation } from './operations'
import { parsePlan } from '../parse'
import { replayStep } from './replay'

const apply = (text, operation) => applyOperation(text, 'f', operation)
const tasksOf = (text) => parsePlan(text, 'f').tasks
const linesOf = (text) => text.split(/\r?\n/)
const sorted = (ids) => [...new Set(ids)].sort()
const essence = ({ id, name, wave, status, dependencies, checklist }) => ({
  ...{ id, name, wave, status },
  dependencies: sorted(dependencies),
  items: checklist.map(({ text, checked, skipped }) => ({ text, checked, skipped })),
})
const essences = (text) => tasksOf(text).map(essence)

/** The lines of `before` that do not come, in the same order, in `after`. */
function lostLines(before, after) {
  const left = linesOf(after)
  return linesOf(before).filter((line) => {
    const index = line === '' ? 0 : left.indexOf(line)
    if (line !== '') left.splice(0, index + 1)
    return index === -1
  })
}

function addressOf({ checklist }, index) {
  const twins = checklist.filter(({ text }) => text === checklist[index].text)
  const twin = { nth: twins.indexOf(checklist[index]), of: twins.length }
  return { was: checklist[index].text, twin }
}

function forAll(check) {
  const phrase = awkwardText(6).map((text) => `Do ${text}`.trim())
  const property = fc.property(plans, fc.nat(), phrase, (style, pick, words) => {
    const text = writePlan(style)
    const tasks = tasksOf(text)
    const edited = check({ text, tasks, task: tasks[pick % tasks.length], pick, words })
    expect(new Set(edited.match(/\r?\n/g))).toEqual(new Set([style.lineEnd]))
    expect(edited.endsWith('\n')).toBe(style.finalLineEnd)
  })
  fc.assert(property, { seed: 5, numRuns: 100 })
}

test('adding a task only adds lines, and deleting it gives back the same bytes', () => {
  forAll(({ text, task, words }) => {
    const added = { id: 'NEW', name: words, wave: task.wave, dependencies: [task.id] }
    const edited = apply(text, { op: 'add_task', ...added, items: [words], description: words })
    expect(lostLines(text, edited)).toEqual([])
    expect(essences(edited).filter(({ id }) => id !== 'NEW')).toEqual(essences(text))
    expect(tasksOf(edited).find(({ id }) => id === 'NEW')).toMatchObject({
      ...added,
      name: withoutBreaks(words),
    })
    expect(apply(edited, { op: 'delete_task', task: 'NEW' })).toBe(text)
    return edited
  })
})

test('adding an item and deleting it gives back the same bytes', () => {
  forAll(({ text, task, words }) => {
    fc.pre(task.checklist.length > 0 && typedItems(words).length === 1)
    const edited = apply(text, { op: 'add_item', task: task.id, text: words })
    const index = task.checklist.length
    const item = addressOf(
      tasksOf(edited).find(({ id }) => id === task.id),
      index,
    )
    expect(apply(edited, { op: 'delete_item', task: task.id, ...item })).toBe(text)
    return edited
  })
})

test('editing an item changes only its box and its text', () => {
  forAll(({ text, task, pick }) => {
    fc.pre(task.checklist.length > 0)
    const index = pick % task.checklist.length
    const { text: was, checked, skipped } = task.checklist[index]
    const edited = apply(text, {
      op: 'edit_item',
      task: task.id,
      ...addressOf(task, index),
      text: 'Fresh',
      state: 'skipped',
    })
    const mark = checked ? 'x' : skipped ? '-' : ' '
    expect(edited.replace('[-] Fresh', () => `[${mark}] ${was}`)).toBe(text)
    expect(tasksOf(edited).find(({ id }) => id === task.id).checklist[index].text).toBe('Fresh')
    return edited
  })
})

test('editing a task changes only its heading and its row', () => {
  forAll(({ text, task, words }) => {
    const fields = { profile: 'quick', requirements: ['A, B', 'C'], dependencies: [] }
    const edited = apply(text, { op: 'edit_task', task: task.id, name: words, ...fields })
    const others = (all) => essences(all).filter(({ id }) => id !== task.id)
    expect(tasksOf(edited).find(({ id }) => id === task.id)).toMatchObject({
      ...fields,
      name: withoutBreaks(words),
    })
    expect(others(edited)).toEqual(others(text))
    expect(lostLines(text, edited).filter((line) => !line.includes(task.id))).toEqual([])
    return edited
  })
})

test('deleting a task hands on its dependencies, and touches only the rows that needed it', () => {
  forAll(({ text, tasks, task }) => {
    fc.pre(tasks.length > 1)
    const edited = apply(text, { op: 'delete_task', task: task.id })
    const inherit = (id) => (id === task.id ? task.dependencies : id)
    const kept = tasks.filter((other) => other !== task)
    expect(essences(edited)).toEqual(
      kept.map((other) => essence({ ...other, dependencies: other.dependencies.flatMap(inherit) })),
    )
    const untouched = kept.filter(({ dependencies }) => !dependencies.includes(task.id))
    for (const { line } of untouched) expect(linesOf(edited)).toContain(linesOf(text)[line - 1])
    expect(tasksOf(edited).map((each) => each.description)).toEqual(
      kept.map((each) => each.description),
    )
    return edited
  })
})

test('a split keeps every item, and what needed the task needs both parts', () => {
  forAll(({ text, tasks, task, pick }) => {
    fc.pre(task.checklist.length > 0)
    const index = pick % task.checklist.length
    const edited = apply(text, {
      op: 'split_task',
      task: task.id,
      name: 'Part',
      items: [addressOf(task, index)],
    })
    const id = `0${tasks.length + 1}-PART`
    const status = task.status === 'completed' ? 'completed' : 'pending'
    const expected = tasks.flatMap((other) => {
      if (other === task) {
        const part = { ...task, id, name: 'Part', status, checklist: [task.checklist[index]] }
        return [{ ...task, checklist: task.checklist.toSpliced(index, 1) }, part]
      }
      const more = other.dependencies.includes(task.id) ? [id] : []
      return { ...other, dependencies: [...other.dependencies, ...more] }
    })
    expect(essences(edited)).toEqual(expected.map(essence))
    return edited
  })
})

test('inserting a wave and deleting it gives back the same bytes', () => {
  forAll(({ text, tasks, task: { wave } }) => {
    const edited = apply(text, { op: 'insert_wave', wave })
    expect(tasksOf(edited).map((task) => task.wave)).toEqual(
      tasks.map((task) => task.wave + Number(task.wave >= wave)),
    )
    expect(apply(edited, { op: 'delete_wave', wave })).toBe(text)
    return edited
  })
})

test('arranging changes only digits, and puts each task just after its dependencies', () => {
  forAll(({ text, tasks }) => {
    const edited = apply(text, { op: 'arrange' })
    const waves = new Map(tasksOf(edited).map(({ id, wave }) => [id, wave]))
    for (const { id, wave, dependencies } of tasks) {
      const after = Math.max(0, ...dependencies.map((needed) => waves.get(needed)))
      expect(waves.get(id)).toBe(wave === 0 ? 0 : after + 1)
    }
    expect(edited.replace(/\d/g, '0')).toBe(text.replace(/\d/g, '0'))
    return edited
  })
})

test('undoing an edit gives the plan as if only the edit made elsewhere had happened', () => {
  forAll(({ text, tasks, task, pick }) => {
    fc.pre(tasks.length > 1 && task.checklist.length > 0)
    const item = addressOf(task, pick % task.checklist.length)
    const operations = [
      { op: 'delete_task' },
      { op: 'split_task', name: 'Part', items: [item] },
      { op: 'edit_task', name: 'Renamed', dependencies: [], profile: 'quick' },
      { op: 'delete_item', ...item },
      { op: 'add_task', name: 'New', wave: task.wave, dependencies: [task.id], items: ['Do'] },
      { op: 'insert_wave', wave: task.wave },
    ]
    const neighbour = tasks[tasks.indexOf(task) - 1] ?? tasks[1]
    const elsewhere = (plan) => apply(plan, { op: 'add_item', task: neighbour.id, text: 'Outside' })
    for (const operation of operations) {
      const edited = apply(text, { task: task.id, ...operation })
      const undone = replayStep(elsewhere(edited), 'f', { from: edited, to: text })
      expect(essences(undone)).toEqual(essences(elsewhere(text)))
      expect(new Set(undone.match(/\r?\n/g))).toEqual(new Set(text.match(/\r?\n/g)))
    }
    return text
  })
})
