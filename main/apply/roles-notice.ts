import { clearSessionRoles, initRoles, setRoles } from '../agents/roles/edit'
import { rolesLine } from '../agents/roles/resolve'
import { parseAssignment, readRoles } from '../agents/roles/roles'
import { messageOf } from '../system/problem'
import type { RunContext } from './run-context'
import type { TaskWorkspace } from './task-workspace'

const ROLES_COMMAND = /^\/(?:wavedeck:)?roles(?:\s+|$)/

/** Keeps a model told who does what, without telling it the same twice. */
export class RolesNotice {
  constructor(
    private readonly context: RunContext,
    private readonly workspace: TaskWorkspace,
  ) {}

  /** The roles line, if the model has not had this one. */
  news(): string | undefined {
    const { settings, change, store } = this.context
    const roles = settings.currentRoles()
    const { rolesTold } = this.workspace.record
    // A planned task has its agent already, and without a roles file there is nothing to say.
    const isNews = change.spawned || rolesTold !== null || roles.source !== 'default'
    if (!isNews || roles.signature === rolesTold) return undefined
    this.workspace.remember({ rolesTold: roles.signature })
    return rolesLine(store.root, roles)
  }

  forget(): void {
    if (this.workspace.record.rolesTold !== null) this.workspace.remember({ rolesTold: null })
  }

  /** Carries out a `/roles` that the user typed. No tool of a model can, since that would let it choose its own role. */
  obey(prompt: string): string | undefined {
    if (!ROLES_COMMAND.test(prompt)) return undefined
    const { settings, store, repository } = this.context
    const [verb = 'show', ...assignments] = prompt
      .replace(ROLES_COMMAND, '')
      .split(/\s+/)
      .filter(Boolean)
    const place = { root: store.root, environment: repository.environment, config: settings.config }
    try {
      if (verb === 'set')
        setRoles(place, 'session', readRoles(assignments.map(parseAssignment), settings.config))
      else if (verb === 'clear') clearSessionRoles(place)
      else if (verb === 'init') initRoles(place)
      else if (verb !== 'show')
        return `Wavedeck knows no "/roles ${verb}". There are show, set, clear and init.`
    } catch (error) {
      return `Wavedeck could not do that: ${messageOf(error)}`
    }
    const roles = settings.currentRoles()
    this.workspace.remember({ rolesTold: roles.signature })
    return `Wavedeck has carried out "/roles ${verb}".\n${rolesLine(store.root, roles)}`
  }
}
