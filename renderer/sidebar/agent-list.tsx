import { Plus } from 'lucide-react'
import { Button } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { openComposer } from '../agents/composer-store'
import { showTask } from '../projects/navigation'
import { listAgents, placeTasks } from '../projects/project'
import type { Selected } from '../projects/selection'
import { DeliveryBadge } from '../review/delivery-badge'
import { TaskIcon } from '../tasks/state-icon'
import { Age } from '../ui/age'
import { IconButton } from '../ui/button'
import { appKeyLabel } from '../ui/keyboard'
import { TaskName } from './task-name'

export function AgentList({ selected }: { selected: Selected }) {
  const { t } = useTranslation()
  const project = selected.project.view.path
  const agents = placeTasks(project, listAgents(selected.project))

  return (
    <section aria-label={t('agents.title')}>
      <div className="sidebar-heading">
        <h2 className="section-title">{t('agents.title')}</h2>
        <div className="toolbar">
          <IconButton
            icon={Plus}
            label={t('composer.open')}
            keys={appKeyLabel('newAgent')}
            onPress={() => openComposer(project)}
          />
        </div>
      </div>
      {agents.length === 0 && <p className="sidebar-empty">{t('agents.none')}</p>}
      <ul>
        {agents.map(({ at, task }) => (
          <li key={at.change}>
            <Button
              className="row-button"
              aria-current={task === selected.task && !selected.selection.page}
              onPress={() => showTask(at)}
            >
              <TaskIcon task={task} />
              <span className="truncate">
                <TaskName id={task.id} />
              </span>
              <DeliveryBadge at={{ project, change: at.change }} />
              <Age since={task.since} />
            </Button>
          </li>
        ))}
      </ul>
    </section>
  )
}
