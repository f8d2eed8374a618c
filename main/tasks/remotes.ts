import type { Checkout } from '../git/core'
import { defaultPushRemote } from '../git/remote/remotes'
import type { Config } from '../specs/config'
import type { JobGroup } from './job'
import { readLineage, writeLineage } from './lineage'

/** The two differ where the pull request comes from a fork. */
export interface Remotes {
  /** Has the base branch, and gets the pull request. */
  remote: string
  /** Gets the work's branch. */
  pushRemote: string
}

/** What is named now comes first, then what was named for this work before, and then the settings. */
export async function remotesOf(
  repository: Checkout,
  { pr }: Config,
  group: JobGroup,
  named: Partial<Remotes> = {},
): Promise<Remotes> {
  const earlier = readLineage(group).remotes
  const pushRemote =
    named.pushRemote ?? earlier.pushRemote ?? pr.pushRemote ?? (await defaultPushRemote(repository))
  return {
    remote: named.remote ?? earlier.remote ?? pr.remote,
    pushRemote: pushRemote ?? pr.remote,
  }
}

export function rememberRemotes(group: JobGroup, named: Partial<Remotes>): void {
  const lineage = readLineage(group)
  const { remote = lineage.remotes.remote, pushRemote = lineage.remotes.pushRemote } = named
  writeLineage(group, { ...lineage, remotes: { remote, pushRemote } })
}
