import type { en } from '../en'
import { fromSections } from '../sections'
import type { Translation } from '../translation'
import { agents } from './agents'
import { changeFiles } from './change-files'
import { common } from './common'
import { delivery } from './delivery'
import { deltas } from './deltas'
import { desktop } from './desktop'
import { doctor } from './doctor'
import { fleet } from './fleet'
import { forge } from './forge'
import { gate } from './gate'
import { git } from './git'
import { hosts } from './hosts'
import { importing } from './importing'
import { locks } from './locks'
import { plan } from './plan'
import { planning } from './planning'
import { proofs } from './proofs'
import { pullRequest } from './pull-request'
import { reasons } from './reasons'
import { report } from './report'
import { review } from './review'
import { running } from './running'
import { sandbox } from './sandbox'
import { secondOpinions } from './second-opinions'
import { setup } from './setup'
import { specs } from './specs'
import { system } from './system'
import { unattended } from './unattended'
import { workflow } from './workflow'
import { worktrees } from './worktrees'
import { yaml } from './yaml'

const texts = fromSections(
  agents,
  common,
  delivery,
  deltas,
  desktop,
  doctor,
  fleet,
  gate,
  git,
  hosts,
  importing,
  locks,
  plan,
  planning,
  proofs,
  pullRequest,
  reasons,
  report,
  review,
  running,
  sandbox,
  secondOpinions,
  changeFiles,
  forge,
  setup,
  specs,
  system,
  unattended,
  workflow,
  worktrees,
  yaml,
)

export const zh: Translation<typeof en, typeof texts> = texts
