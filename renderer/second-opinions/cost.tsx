import { Users } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { describeCost } from '#contract/second-opinions'
import type { TaskView } from '#contract/task'
import { formatMessage } from '../locales/format'
import { useProjects } from '../projects/project-store'
import './second-opinions.css'

/** What it costs to run `agents` agents on `tasks` tasks. Undefined where that is nothing extra. */
export function useExtraCost(project: string, agents: number, tasks = 1): string | undefined {
  const typical = useProjects((state) => state.loaded[project]?.view.fleet.typicalCostUsd ?? null)
  return agents > tasks ? formatMessage(describeCost(agents, tasks, typical)) : undefined
}

export function CostNote(props: { project: string; agents: number; tasks?: number }) {
  const text = useExtraCost(props.project, props.agents, props.tasks)
  if (!text) return null
  return (
    <p className="cost-note" role="note">
      <Users />
      {text}
    </p>
  )
}

/** The same for the unfinished tasks of a plan that is not running. */
export function PlanCostNote({ project, tasks }: { project: string; tasks: TaskView[] }) {
  const open = tasks.filter(({ status }) => status !== 'completed')
  const agents = open.reduce((sum, { agentCount }) => sum + agentCount, 0)
  return <CostNote project={project} agents={agents} tasks={open.length} />
}

export function OpinionTags({ task }: { task: TaskView }) {
  const { t } = useTranslation()
  const { contest, sealed, agentCount } = task
  const entered = contest?.candidates.filter(({ isInPlay }) => isInPlay).length
  const count = entered ?? agentCount - Number(sealed.isOn && sealed.files.length === 0)
  if (task.side) return null
  return (
    <>
      {count > 1 && <span className="tag">{t('contest.bestOf', { count })}</span>}
      {sealed.isOn && <span className="tag">{t('sealed.title')}</span>}
    </>
  )
}
