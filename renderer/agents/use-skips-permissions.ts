import { request } from '../bridge/client'
import { useProjects } from '../projects/project-store'
import { useQuery } from '../ui/use-query'

const SKIPPING_MODE = 'bypassPermissions'

/**
 * Whether an agent with this profile skips permission prompts. The project's view says only whether
 * any profile does.
 */
export function useSkipsPermissions(project: string, profile: string | undefined): boolean {
  const doesAny = useProjects((state) => state.loaded[project]?.view.fleet.skipsPermissions)
  const { answer: settings } = useQuery(
    () => request('config.list', { project }),
    `${project} ${profile} ${doesAny}`,
  )
  if (!doesAny || !settings) return doesAny ?? false

  const valueOf = (wanted: string) => settings.find(({ key }) => key === wanted)?.value
  const own = profile && valueOf(`subagent.profiles.${profile}.permissionMode`)
  if (own) return own === SKIPPING_MODE
  return (
    valueOf('agents.skip_permissions') === true ||
    valueOf('subagent.common.permissionMode') === SKIPPING_MODE
  )
}
