import { request } from '../bridge/client'
import { useAnswer } from '../ui/use-answer'

/** The built-in agents and the project's own. Empty until the engine has answered. */
export function useAgents(project: string, stamp = ''): string[] {
  const { answer } = useAnswer(() => request('agent.choices', { project }), `${project} ${stamp}`)
  return answer?.agents ?? []
}
