import type { ChangeRef } from '../projects/project'
import { useProjects } from '../projects/project-store'
import { CheckRunRow } from '../scoring/checks/check-run-row'

/** The checks that already fail on the commit from which the work would start. */
export function FailingRuns({ at: { project, change } }: { at: ChangeRef }) {
  const runs = useProjects((state) => state.loaded[project]?.changes.get(change)?.failingOnBase)
  return runs?.map((run) => <CheckRunRow key={run.id} at={{ project, change }} run={run} />)
}
