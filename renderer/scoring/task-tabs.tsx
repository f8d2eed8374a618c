import { Tab, TabList, TabPanel, Tabs, type Key } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { create } from 'zustand'
import type { TaskView } from '#contract/task'
import type { TaskRef } from '../projects/project'
import { DiffTab } from '../review/diff-tab'
import { SupervisorTab } from '../supervisor/supervisor-tab'
import { ChecksTab } from './checks/checks-tab'
import { PlanTab } from './plan-tab'
import { VerdictTab } from './verdict-tab'
import './task-tabs.css'

const tabNames = ['verdict', 'diff', 'checks', 'supervisor', 'plan'] as const

/** It outlives the selection, so that the same tab can be read for one task after another. */
const useChosenTab = create<{ tab: Key }>(() => ({ tab: 'verdict' }))

interface Props {
  at: TaskRef
  task: TaskView
  tasks: TaskView[]
}

export function TaskTabs({ at, task, tasks }: Props) {
  const { t } = useTranslation()
  const chosen = useChosenTab((state) => state.tab)

  return (
    <Tabs selectedKey={chosen} onSelectionChange={(tab) => useChosenTab.setState({ tab })}>
      <TabList className="task-tabs" aria-label={t('scoring.tabs')}>
        {tabNames.map((name) => (
          <Tab key={name} id={name} className="task-tab">
            {name === 'diff' ? t('review.diffTab') : t(`scoring.tab.${name}`)}
          </Tab>
        ))}
      </TabList>
      <TabPanel id="verdict">
        <VerdictTab at={at} task={task} tasks={tasks} />
      </TabPanel>
      <TabPanel id="diff">
        <DiffTab at={at} task={task} />
      </TabPanel>
      <TabPanel id="checks">
        <ChecksTab at={at} task={task} />
      </TabPanel>
      <TabPanel id="supervisor">
        <SupervisorTab at={at} task={task} />
      </TabPanel>
      <TabPanel id="plan">
        <PlanTab planning={task.planning} />
      </TabPanel>
    </Tabs>
  )
}
