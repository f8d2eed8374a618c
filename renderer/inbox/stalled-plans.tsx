import { Play } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { ChangeView } from '#contract/project'
import { startRun } from '../board/board-actions'
import { whyNotStartRun } from '../board/run-blockers'
import { describeStall } from '../board/stalled-run'
import { projectName } from '../projects/app-store'
import { listAll, problemsOfPlan, type ChangeRef } from '../projects/project'
import { Button } from '../ui/button'
import { onItemKeyDown } from './inbox-focus'
import { useOpenProjects } from './ready-work'

interface StalledPlan {
  at: ChangeRef
  change: ChangeView
  text: string
}

export function useStalledPlans(): StalledPlan[] {
  return useOpenProjects().flatMap((project) =>
    listAll(project).flatMap((change) => {
      const text = change.workflow.next === 'apply' && describeStall(change)
      return text ? { at: { project: project.view.path, change: change.name }, change, text } : []
    }),
  )
}

/** A failure is often decided in the inbox, where an empty list would say that the plan needs nothing more. */
export function StalledPlans({ plans }: { plans: StalledPlan[] }) {
  const { t } = useTranslation()
  if (plans.length === 0) return null
  return (
    <>
      <h2 className="section-title">{t('run.stalledPlans')}</h2>
      {plans.map(({ at, change, text }) => (
        <article
          key={JSON.stringify(at)}
          className="inbox-item"
          aria-label={at.change}
          tabIndex={-1}
          onKeyDown={onItemKeyDown}
        >
          <header>
            <Play />
            <h2>{at.change}</h2>
            <span className="row-end">{projectName(at.project)}</span>
          </header>
          <p className="inbox-reason">{text}</p>
          <div className="button-row">
            <Button
              variant="primary"
              icon={Play}
              label={t('run.rest')}
              hint={t('run.startHint')}
              blocked={whyNotStartRun(change, problemsOfPlan(change).length > 0)}
              onPress={() => startRun(at, change)}
            />
          </div>
        </article>
      ))}
    </>
  )
}
