import { applySetup, proposeSetup } from '../../workflow/setup/init'
import { applyUpdate } from '../../workflow/setup/update'
import type { Client } from '../client'
import type { Handlers } from '../connection'
import type { Project } from '../project'

type Methods = `init.${'propose' | 'apply'}` | 'update.apply'

export function setupHandlers(project: Project): Handlers<Methods, Client> {
  const { root } = project.store

  return {
    'init.propose': () => proposeSetup(root),
    'init.apply': (params, client) =>
      project.write((config) => applySetup(project.checkoutOf(client), config, params)),
    'update.apply': (params, client) =>
      project.write((config) => applyUpdate(project.checkoutOf(client), config, params)),
  }
}
