import { clearSessionRoles, initRoles, setRoles } from '../../agents/roles/edit'
import { rolesLine } from '../../agents/roles/resolve'
import { parseAssignment, readRoles } from '../../agents/roles/roles'
import type { Checkout } from '../../git/core'
import { messageOf } from '../../system/problem'
import type { Job } from '../../tasks/job'
import type { ProjectSettings } from '../../tasks/project-settings'

const ROLES_COMMAND = /^\/(?:wavedeck:)?roles(?:\s+|$)/

/** Keeps a model told who does what, without telling it the same twice. */
export class RolesNotice {
  constructor(
    private readonly job: Job,
    private readonly settings: ProjectSettings,
    private readonly repository: Checkout,
  ) {}

  /** The roles line, if the model has not had this one. */
  news(): string | undefined {
    const { job, settings, repository } = this
    const roles = settings.currentRoles()
    const { rolesTold } = job.state.agent
    // A planned task has its agent already, and without a roles file there is nothing to say.
    const isNews = job.group.prompt !== null || rolesTold !== null || roles.source !== 'default'
    if (!isNews || roles.signature === rolesTold) return undefined
    this.job.dispatch({ type: 'rolesTold', signature: roles.signature })
    return rolesLine(repository.folder, roles)
  }

  forget(): void {
    if (this.job.state.agent.rolesTold !== null)
      this.job.dispatch({ type: 'rolesTold', signature: null })
  }

  /** Carries out a `/roles` that the user typed. No tool of a model can, since that would let it choose its own role. */
  obey(prompt: string): string | undefined {
    if (!ROLES_COMMAND.test(prompt)) return undefined
    const { settings, repository } = this
    const [verb = 'show', ...assignments] = prompt
      .replace(ROLES_COMMAND, '')
      .split(/\s+/)
      .filter(Boolean)
    const place = {
      root: repository.folder,
      environment: repository.environment,
      config: settings.config,
    }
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
    this.job.dispatch({ type: 'rolesTold', signature: roles.signature })
    return `Wavedeck has carried out "/roles ${verb}".\n${rolesLine(repository.folder, roles)}`
  }
}
