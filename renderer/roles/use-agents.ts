import { request } from '../bridge/client'
import { useQuery } from '../ui/use-query'

/** The built-in agents and the project's own. Empty until the engine has answered. */
export function useAgents(project: string, stamp = ''): string[] {
  const { answer } = useQuery(() => request('agent.choices', { project }), `${project} ${stamp}`)
  return answer?.agents ?? []
}
