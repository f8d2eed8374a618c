import { installedPresets } from '../../../agents/acp/installed'
import { findProject } from '../../../engine/find-project'
import { listChanges } from '../../../specs/changes'
import { agentNames, readConfig } from '../../../specs/config'
import { whyUnsafe } from '../../../specs/safe-name'
import { userEnvironment } from '../../../system/environment'
import { unlessProblem } from '../../../system/problem'
import { TOOLS } from '../../../workflow/setup/tools'
import type { NameKind } from '../cli-command'
import { agentIds, taskIds } from '../find-target'

const READERS: Record<NameKind, (root: string) => string[]> = {
  changes: listChanges,
  agents: agentIds,
  targets: (root) => [...listChanges(root), ...agentIds(root)],
  tasks: (root) => listChanges(root).flatMap((change) => taskIds(root, change)),
  programs: (root) => agentNames(readConfig(root), installedPresets(userEnvironment(), root)),
  tools: () => TOOLS.map(({ id }) => id),
}

/** Read from the files, with no engine. Outside a project, or in a broken one, there are none. */
export async function namesOf(kind: NameKind): Promise<string[]> {
  const root = await findProject(process.cwd()).catch(() => undefined)
  const names = new Set(root ? unlessProblem(() => READERS[kind](root)) : [])
  // Names come from the repository, and the shell inserts them unquoted, so unsafe ones are left out.
  return [...names].filter((name) => name.split('/').every((part) => !whyUnsafe(part)))
}
