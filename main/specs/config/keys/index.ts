import { fields, schemaOf, unlisted } from '../field'
import { agentFields } from './agents'
import { budget } from './budget'
import { commit } from './commit'
import { gate } from './gate'
import { lock } from './lock'
import { notify } from './notify'
import { planFields } from './plans'
import { pr } from './pr'
import { profileFields } from './profiles'
import { keepDays } from './retention'
import { scoring } from './scoring'
import { planning, supervisor } from './supervisor'
import { unread } from './values'
import { worktree } from './worktree'

/** What `config.yaml` means. The settings page and `wavedeck config` show the keys in this order. */
export const configFields = fields({
  ...agentFields,
  gate,
  worktree,
  ...profileFields,
  supervisor,
  planning,
  budget,
  notify,
  commit,
  pr,
  scoring,
  ...planFields,
  keepDays,
  lock,
})

const UNREAD = ['version', 'project_name', 'agents.enabled']

/** `config.yaml` as it is written. */
export const configSchema = schemaOf([
  ...configFields.keys,
  ...UNREAD.flatMap((path) => unlisted(path, unread).keys),
])
