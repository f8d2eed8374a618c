import type { Flag } from '#contract/flag'
import type { DiffSize } from '#contract/task'
import type { ChangedFile, CommitRange } from '../git/changed-files'
import type { Checkout } from '../git/core'
import type { Config } from '../specs/config/model'
import type { Task } from '../specs/plan/model'
import { checksFor } from './checks'
import { findFlags } from './tampering/find-flags'

/** The size of the work, and where it changes the commands that judge it. */
export async function measure(
  checkout: Checkout,
  range: CommitRange,
  files: ChangedFile[],
  { task, config }: { task: Task; config: Config },
): Promise<{ diff: DiffSize; flags: Flag[] }> {
  const sum = (side: 'added' | 'removed') => files.reduce((total, file) => total + file[side], 0)
  const added = files.filter(({ operation }) => operation === 'added')
  // A `verify:` that names a new file is how the plan asks for that file.
  const commands = checksFor(config.gate.checks, [task])
    .filter(
      ({ name, command }) => name !== null || !added.some(({ path }) => command.includes(path)),
    )
    .map(({ command }) => command)
  return {
    diff: { files: files.length, added: sum('added'), removed: sum('removed') },
    flags: await findFlags(checkout, range, files, commands),
  }
}
