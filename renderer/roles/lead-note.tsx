import { useTranslation } from 'react-i18next'
import { useProjects } from '../projects/project-store'
import { agentName, ledBy } from './agent-names'
import './roles.css'

/** Tells the user if a spawned `agent` would only read and delegate. */
export function LeadNote({ project, agent }: { project: string; agent: string | undefined }) {
  const { t } = useTranslation()
  const roles = useProjects((state) => state.loaded[project]?.view.roles.roles)
  const executor = roles && ledBy(agent, roles.executor)
  if (executor === undefined) return null

  return <p className="lead-note">{t('assignment.willLead', { executor: agentName(executor) })}</p>
}
