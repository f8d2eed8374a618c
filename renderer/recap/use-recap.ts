import { useEffect, useEffectEvent, useState } from 'react'
import type { Look } from '#contract/summary'
import { request } from '../bridge/client'
import { listAll, type Project } from '../projects/project'
import { useQuery } from '../ui/use-query'

/** Whoever follows an entry and comes back within this is still reading the same summary. */
const VISIT_MS = 15 * 60_000
/** A run changes its tasks many times a second, and each summary asks Git. */
const REFRESH_MS = 1000

/** By project: where the summary began that the user was last reading. */
const visits = new Map<string, { since: Look | null; leftAt: number }>()

function unfinishedVisit(project: string): Look | null | undefined {
  const visit = visits.get(project)
  return visit && Date.now() - visit.leftAt < VISIT_MS ? visit.since : undefined
}

/** Leaving the page counts as having looked. Showing it does not, since it may be left open for the night. */
export function useRecap(shown: Project) {
  const project = shown.view.path
  const [marks, setMarks] = useState(0)
  const stamp = useThrottled(stampOf(shown))
  const { answer: summary } = useQuery(
    () => request('summary.get', { project, since: unfinishedVisit(project) }),
    `${marks} ${stamp}`,
  )

  // The summary keeps its start for as long as it is on show.
  useEffect(() => {
    if (summary) visits.set(project, { since: summary.since, leftAt: Infinity })
  }, [project, summary])

  const leave = useEffectEvent(() => {
    const visit = visits.get(project)
    if (!summary || !visit) return
    visit.leftAt = Date.now()
    // If the project has just been closed, the next summary is only longer.
    request('summary.mark', { project, look: summary.until }).catch(() => undefined)
  })
  useEffect(() => () => leave(), [])

  async function markRead() {
    if (!summary) return
    await request('summary.mark', { project, look: summary.until })
    visits.delete(project)
    setMarks(marks + 1)
  }
  return { summary, markRead }
}

function stampOf(project: Project): string {
  const changes = listAll(project).map(({ name, run, awaitsReview, workflow, tasks }) => [
    [name, run, awaitsReview, workflow.draft?.state],
    tasks.map(({ reason, since }) => reason.code + since),
  ])
  return JSON.stringify([project.view.fleet.usage, changes])
}

function useThrottled(value: string): string {
  const [shown, setShown] = useState(value)
  const isBehind = shown !== value
  const catchUp = useEffectEvent(() => setShown(value))
  useEffect(() => {
    if (!isBehind) return
    const timer = setTimeout(() => catchUp(), REFRESH_MS)
    return () => clearTimeout(timer)
  }, [isBehind, shown])
  return shown
}
