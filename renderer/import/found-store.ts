import { create } from 'zustand'
import type { FoundBacklog } from '#contract/requests/workflow'
import { request } from '../bridge/client'

/** By project, the backlogs in its repository that are still on offer. */
export const useFound = create<Record<string, FoundBacklog[] | undefined>>(() => ({}))

export function refreshFound(project: string): void {
  request('import.find', { project }).then(
    (found) => useFound.setState({ [project]: found.filter(({ isNew }) => isNew) }),
    // Nobody asked for the offer, so a project that cannot be searched just has none.
    () => useFound.setState({ [project]: [] }),
  )
}
