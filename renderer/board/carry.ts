import { request } from '../bridge/client'
import { findTask, type TaskRef } from '../projects/project'
import { getProject, useProjects } from '../projects/project-store'
import { dismissNotice, notifyError } from '../ui/notice-store'
import { findCard } from './card-focus'
import { DIRECTIONS, groupIntoWaves, placeOneStep, type Direction, type Place } from './waves'

/** An edit made elsewhere at the same moment may keep the board from ever showing a move. */
const LONGEST_WAIT_MS = 2000

/**
 * Moves a card one step, and then one for each Shift+arrow that is pressed meanwhile. Each step
 * starts from where the last one ended. The keys are taken from the whole window, since a card that
 * changes wave is drawn anew and has no focus for a moment.
 */
export async function carryCard(at: TaskRef, first: Direction): Promise<void> {
  const steps = [first]
  const listening = new AbortController()
  function onKeyDown(event: KeyboardEvent) {
    const direction = DIRECTIONS[event.key]
    if (!direction || !event.shiftKey) return
    event.preventDefault()
    event.stopPropagation()
    // A held key repeats faster than the plan is written, and the card would run on after its release.
    if (!event.repeat || steps.length === 0) steps.push(direction)
  }
  window.addEventListener('keydown', onKeyDown, { capture: true, signal: listening.signal })

  dismissNotice()
  try {
    for (let direction; (direction = steps.shift());) await step(at, direction)
  } catch (error) {
    notifyError(error)
  } finally {
    listening.abort()
  }
}

const tasksOf = ({ project, change }: TaskRef) =>
  getProject(project)?.changes.get(change)?.tasks ?? []

async function step(at: TaskRef, direction: Direction): Promise<void> {
  const task = findTask(getProject(at.project), at.change, at.task)
  const place = task && placeOneStep(groupIntoWaves(tasksOf(at)), task, direction)
  if (!place) return
  await request('plan.move', { ...at, ...place })
  await whenShown(at, place)
  // A list draws its cards a frame after the render that asked for them.
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame)
  findCard(at.task)?.focus()
}

function whenShown(at: TaskRef, { wave, before }: Place): Promise<void> {
  function isThere() {
    const ids = tasksOf(at).flatMap((task) => (task.wave === wave ? task.id : []))
    return ids.includes(at.task) && (ids[ids.indexOf(at.task) + 1] ?? null) === before
  }
  return new Promise((resolve) => {
    function end() {
      unsubscribe()
      clearTimeout(timer)
      resolve()
    }
    const unsubscribe = useProjects.subscribe(() => isThere() && end())
    const timer = setTimeout(end, LONGEST_WAIT_MS)
    if (isThere()) end()
  })
}
