import { useTranslation } from 'react-i18next'
import { useProjects } from '../projects/project-store'
import { agentName, agentOption, CLAUDE } from '../roles/agent-names'
import { useAgents } from '../roles/use-agents'
import { Select } from '../ui/forms/select'

/** An agent's name is never empty. */
const EXECUTOR = ''

interface Props {
  project: string
  /** As the plan spells it. Null leaves the task to the executor. */
  agent: string | null
  onChange: (agent: string | null) => void
}

export function AgentField({ project, agent, onChange }: Props) {
  const { t } = useTranslation()
  const executor = useProjects((state) => state.loaded[project]?.view.roles.roles.executor)
  const agents = new Set([...useAgents(project), ...(agent === null ? [] : [agent])])

  return (
    <Select
      label={t('composer.agent')}
      options={[
        {
          id: EXECUTOR,
          label: t('assignment.ofExecutor', { agent: agentName(executor ?? CLAUDE) }),
        },
        ...[...agents].map(agentOption),
      ]}
      chosen={agent ?? EXECUTOR}
      onChange={(chosen) => onChange(chosen === EXECUTOR ? null : chosen)}
    />
  )
}
