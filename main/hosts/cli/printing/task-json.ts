import type { TaskView } from '#contract/task'

type Listed = Pick<TaskView, 'id' | 'name' | 'wave' | 'status' | 'dependencies' | 'profile'> & {
  checklist: { text: string; checked: boolean; skipped: boolean }[]
}

/** A task as `--json` prints it. Programs rely on these fields: add to them, and never change one. */
export function taskJson(task: Listed): Listed {
  const { id, name, wave, status, dependencies, profile } = task
  const checklist = task.checklist.map(({ text, checked, skipped }) => ({ text, checked, skipped }))
  return { id, name, wave, status, dependencies, profile, checklist }
}
