import { CircleAlert, Layers, Plus } from 'lucide-react'
import { Button } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import type { ChangeView } from '#contract/project'
import { openDialog } from '../dialogs/dialog-store'
import { DraftIcon } from '../drafts/draft-icon'
import { BacklogOffer } from '../import/found-backlogs'
import { ImportButton } from '../import/import-button'
import { showChange } from '../projects/navigation'
import { listChanges, problemsOfPlan } from '../projects/project'
import type { Selected } from '../projects/selection'
import { DeliveryBadge } from '../review/delivery-badge'
import { StateIcon, TaskIcon } from '../tasks/state-icon'
import { isMerged } from '../tasks/task-rules'
import { IconButton } from '../ui/button'
import { isProved } from '../verdict/outcomes'

export function ChangeList({ selected }: { selected: Selected }) {
  const { t } = useTranslation()
  const changes = listChanges(selected.project)
  const project = selected.project.view.path

  return (
    <section aria-label={t('sidebar.changes')}>
      <div className="sidebar-heading">
        <h2 className="section-title">{t('sidebar.changes')}</h2>
        <div className="toolbar">
          <ImportButton project={project} isCompact />
          <IconButton
            icon={Plus}
            label={t('newChange.title')}
            onPress={() => openDialog({ kind: 'newChange', project })}
          />
        </div>
      </div>
      {changes.length === 0 && <p className="sidebar-empty">{t('sidebar.noChanges')}</p>}
      <ul>
        {changes.map((change) => (
          <li key={change.name}>
            <Button
              className="row-button"
              aria-current={change === selected.change && !selected.selection.page}
              onPress={() => showChange({ project, change: change.name })}
            >
              <ChangeIcon change={change} />
              <span className="truncate">{change.name}</span>
              <DeliveryBadge at={{ project, change: change.name }} />
              {change.tasks.length > 0 && (
                <span className="row-end">
                  {t('sidebar.progress', {
                    done: change.tasks.filter(isMerged).length,
                    total: change.tasks.length,
                  })}
                </span>
              )}
            </Button>
          </li>
        ))}
      </ul>
      <BacklogOffer key={project} project={project} />
    </section>
  )
}

function ChangeIcon({ change }: { change: ChangeView }) {
  const { t } = useTranslation()
  const { run, tasks, workflow } = change
  if (problemsOfPlan(change).length > 0) {
    return <CircleAlert className="bad" role="img" aria-label={t('sidebar.hasProblems')} />
  }
  if (run !== 'idle') return <StateIcon state={run} />
  if (workflow.draft) return <DraftIcon draft={workflow.draft} />
  // The change is only as sure as its least sure task.
  const weakest = tasks.find((task) => !isProved(task)) ?? tasks[0]
  if (weakest && tasks.every(isMerged)) return <TaskIcon task={weakest} />
  return <Layers />
}
