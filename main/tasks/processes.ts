import { ProcessTree } from '../system/processes/process-tree'
import type { Job } from './job'

/** The processes of one attempt. Each part can be ended without the others. */
export type JobProcesses = Record<'agent' | 'checks' | 'review' | 'executor', ProcessTree>

export function processesFor(tag: string): JobProcesses {
  const tree = (part: string) => new ProcessTree(`${tag}.${part}`)
  return {
    agent: tree('agent'),
    checks: tree('checks'),
    review: tree('review'),
    executor: tree('executor'),
  }
}

/** Ends what an engine that died left running for a job. */
export async function endLeftovers({ state: { processTag } }: Job): Promise<void> {
  if (processTag)
    await Promise.all(Object.values(processesFor(processTag)).map((tree) => tree.end()))
}
