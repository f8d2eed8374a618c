import { ArrowRight, Bot, ShieldCheck } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'
import { agentName, CLAUDE } from './agent-names'
import './roles.css'

/** Names the agents that are assigned to a task. Renders nothing if Claude works alone. */
export function AssignedAgents({ task: { agent, assignment } }: { task: TaskView }) {
  const { t } = useTranslation()
  const { delegatesTo, reviewer } = assignment
  if ([agent, delegatesTo, reviewer].every((name) => name === null || name === CLAUDE)) return null

  const label = [
    delegatesTo === null
      ? t('assignment.works', { agent: agentName(agent) })
      : t('assignment.leads', { agent: agentName(agent), executor: agentName(delegatesTo) }),
    ...(reviewer === null ? [] : [t('assignment.reviews', { agent: agentName(reviewer) })]),
  ].join(' ')

  return (
    <p className="assignment" role="img" aria-label={label} title={label}>
      <span>
        <Bot />
        <span className="truncate">{agentName(agent)}</span>
        {delegatesTo !== null && (
          <>
            <ArrowRight />
            <span className="truncate">{agentName(delegatesTo)}</span>
          </>
        )}
      </span>
      {reviewer !== null && (
        <span>
          <ShieldCheck />
          <span className="truncate">{agentName(reviewer)}</span>
        </span>
      )}
    </p>
  )
}
