import type { settingsRequests } from '#contract/requests/settings'
import { clearSessionRoles, setRoles } from '../../agents/roles/edit'
import { readRoles, ROLE_NAMES } from '../../agents/roles/roles'
import { listSettings, setSettings, settingKeys } from '../../specs/config/settings'
import type { Client } from '../client'
import type { Handlers } from '../connection'
import type { Project } from '../project'

export function settingsHandlers(
  project: Project,
): Handlers<keyof typeof settingsRequests, Client> {
  const { root } = project.store
  return {
    'config.keys': settingKeys,
    'config.list': () => listSettings(root),
    async 'config.set'({ values, was }) {
      const result = await project.write(() => setSettings(root, values, was))
      // A person has asked for this, so runs under way need not keep the gate that they had.
      if (
        Object.keys(values).some((key) =>
          /^(gate\.(checks|paths|known|mutation|max_file|allow)|scoring\.pass)/.test(key),
        )
      )
        for (const run of project.runs.all) run.gate.confirmConfig()
      return result
    },
    'roles.set': ({ scope, roles }, { environment }) =>
      project.write((config) => {
        const written = readRoles(
          ROLE_NAMES.map((role) => [role, roles[role]]),
          config,
        )
        setRoles({ root, environment, config }, scope, {
          ...(roles.tester === '' && { tester: undefined }),
          ...written,
        })
      }),
    'roles.clear': (_params, { environment }) =>
      project.write((config) => void clearSessionRoles({ root, environment, config })),
  }
}
