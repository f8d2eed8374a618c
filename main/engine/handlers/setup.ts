import { isDeepStrictEqual } from 'node:util'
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
    async 'init.apply'(params, client) {
      const result = await project.write(() => applySetup(project.checkoutOf(client), params))
      // A person has edited the checks, so runs under way need not keep the gate that they had.
      if (params.was && !isDeepStrictEqual(params.was.checks, params.checks))
        for (const run of project.runs.all) run.gate.confirmConfig()
      return result
    },
    'update.apply': (params, client) =>
      project.write((config) => applyUpdate(project.checkoutOf(client), config, params)),
  }
}
