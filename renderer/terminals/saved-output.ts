import { useEffect, useEffectEvent } from 'react'
import { request } from '../bridge/client'
import type { TaskRef } from '../projects/project'
import { findAgentTerminal, type Selected } from '../projects/selection'
import { select } from '../projects/selection-store'
import { isQueued, isUnderWay } from '../tasks/task-rules'

/** Opens the tab of a task that has run, with what was kept of its output. */
export async function showSavedOutput(at: TaskRef): Promise<void> {
  const { terminal } = await request('task.terminal', at)
  select(at.project, { terminal })
}

/** The selected task, if it has run and has no tab, as after a restart. */
export function taskWithoutTab({ project, change, task }: Selected): TaskRef | undefined {
  if (!change || !task || isUnderWay(task) || isQueued(task)) return undefined
  const hasRun = task.since !== null || task.worktree !== null || task.isRemoved
  if (!hasRun || findAgentTerminal(project.view, change.name, task.id)) return undefined
  return { project: project.view.path, change: change.name, task: task.id }
}

/** Selecting a task brings its output back. A tab that the user then closes stays closed. */
export function useSavedOutput(selected: Selected): void {
  const reopen = useEffectEvent(() => {
    const at = taskWithoutTab(selected)
    // The saved output may have expired, which is not an error to report.
    if (at) request('task.terminal', at).catch(() => undefined)
  })
  const { project, change, task } = selected
  useEffect(() => reopen(), [project.view.path, change?.name, task?.id])
}
