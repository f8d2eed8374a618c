import { useTranslation } from 'react-i18next'
import { EmptyProject } from '../agents/empty-project'
import { problemsOfPlan } from '../projects/project'
import type { Selected } from '../projects/selection'
import { SetupBanner } from '../setup/setup-banner'
import { ProblemList } from '../ui/problem-list'
import { ChangeViews } from '../workflow/change-views'
import { NextStep } from '../workflow/next-step'
import { ChangeHeader } from './change-header'
import { FailingBase } from './failing-base'
import './board.css'

export function BoardPane({ selected }: { selected: Selected }) {
  const { t } = useTranslation()
  const { project, change } = selected
  const { path, isInitialized, checks } = project.view
  const problems = [...project.view.problems, ...(change ? problemsOfPlan(change) : [])]
  const warnings = [...project.view.warnings, ...(change?.warnings ?? [])]
  const hasTasks = change !== undefined && change.tasks.length > 0
  const at = change && { project: path, change: change.name }

  return (
    <section className="pane" aria-label={t('board.label')}>
      {!isInitialized && <SetupBanner project={path} checks={checks} />}
      {at && <ChangeHeader at={at} change={change} hasProblems={problems.length > 0} />}
      {at && <NextStep at={at} workflow={change.workflow} />}
      {at && <FailingBase at={at} change={change} />}
      {problems.length + warnings.length > 0 && (
        <div className="board-problems" role="status" tabIndex={0}>
          <ProblemList problems={problems} />
          <ProblemList problems={warnings} severity="warning" />
          {hasTasks && change.problems.length > 0 && (
            <p className="board-stale">{t('board.stale')}</p>
          )}
        </div>
      )}
      {at ? (
        <ChangeViews key={`${path}/${at.change}`} at={at} change={change} selected={selected} />
      ) : (
        <EmptyProject key={path} project={path} />
      )}
    </section>
  )
}
