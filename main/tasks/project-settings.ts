import type { Problem } from '#contract/problem'
import type { ResolvedRoles } from '../agents/roles/resolve'
import type { Config } from '../specs/config/model'

/** A project's configuration, kept in step with the disk. */
export interface ProjectSettings {
  /** The last one that could be read. */
  readonly config: Config
  readonly problems: Problem[]
  currentRoles(): ResolvedRoles
}
