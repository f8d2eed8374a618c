import type { settingsRequests } from '#contract/settings-requests'
import { listSettings, setSettings } from '../../specs/settings'
import type { Client } from '../client'
import type { Handlers } from '../connection'
import type { Project } from '../project'

export function settingsHandlers(
  project: Project,
): Handlers<keyof typeof settingsRequests, Client> {
  const { root } = project.store
  return {
    'config.list': () => listSettings(root),
    'config.set': ({ values }) => project.write(() => setSettings(root, values)),
  }
}
