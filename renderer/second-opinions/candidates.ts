import { t } from 'i18next'
import type { ChangeView } from '#contract/project'
import type { ContestView } from '#contract/second-opinions'
import type { TaskView } from '#contract/task'
import { agentName } from '../roles/agent-names'

export type Candidate = ContestView['candidates'][number] & { view: TaskView }

export function candidatesOf({ contest }: TaskView, { sideTasks }: ChangeView): Candidate[] {
  return (contest?.candidates ?? []).flatMap((candidate) => {
    const view = sideTasks.find(({ id }) => id === candidate.task)
    return view ? { ...candidate, view } : []
  })
}

/** The work that the task had before its first candidates has the number 0. */
export function candidateName({ number }: Candidate): string {
  return number === 0 ? t('contest.firstTry') : t('contest.candidate', { number })
}

export function agentAndModel({ view, model }: Candidate): string {
  return [agentName(view.agent), model].filter(Boolean).join(', ')
}
