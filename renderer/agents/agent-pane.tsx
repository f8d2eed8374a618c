import { ChevronDown, ChevronUp, GitBranch } from 'lucide-react'
import { useState } from 'react'
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import type { SpawnedAgent } from '#contract/fleet'
import type { ChangeView } from '#contract/project'
import type { TaskView } from '#contract/task'
import { SandboxTag } from '../fleet/sandbox-tag'
import { SkipsPermissions } from '../fleet/skips-permissions'
import { IssueLinks } from '../issues/issue-links'
import { showView } from '../projects/navigation'
import type { TaskRef } from '../projects/project'
import type { Selected } from '../projects/selection'
import { DeliveryActions } from '../review/delivery-actions'
import { DeliveryBadge } from '../review/delivery-badge'
import { Review } from '../review/review'
import { DiffSize } from '../tasks/diff-size'
import { fleetControls } from '../tasks/fleet-controls'
import { TaskMenu } from '../tasks/task-menu'
import { TerminalPane } from '../terminals/terminal-pane'
import { Button, IconButton } from '../ui/button'
import { ProblemList } from '../ui/problem-list'
import './agents.css'

interface Props {
  selected: Selected
  change: ChangeView
  spawned: SpawnedAgent
  task: TaskView
}

/** An agent outside a plan: what it was asked, its terminal and its work. */
export function AgentPane({ selected, change, spawned, task }: Props) {
  const { t } = useTranslation()
  const { path, problems } = selected.project.view
  const at = { project: path, change: change.name }

  return (
    <section className="pane" aria-label={t('agents.label')}>
      <header className="pane-header change-header">
        <h1 className="truncate">{task.id}</h1>
        <DeliveryBadge at={at} />
        {task.skipsPermissions && <SkipsPermissions />}
        <SandboxTag task={task} />
        <div className="run-controls">
          <Controls at={{ ...at, task: task.id }} task={task} />
          <DeliveryActions at={at} change={change} />
          <TaskMenu at={{ ...at, task: task.id }} task={task} />
        </div>
      </header>
      <Prompt text={spawned.prompt} />
      <IssueLinks issues={spawned.issues} />
      <ProblemList problems={[...problems, ...change.problems]} />
      <ProblemList problems={change.warnings} severity="warning" />
      <Tabs
        className="change-views"
        selectedKey={selected.view === 'review' ? 'review' : 'board'}
        onSelectionChange={(key) => showView(at, key === 'review' ? 'review' : 'board')}
      >
        <div className="view-bar">
          <TabList className="view-tabs" aria-label={t('agents.views')}>
            <Tab id="board" className="task-tab">
              {t('agents.terminal')}
            </Tab>
            <Tab id="review" className="task-tab">
              {t('agents.review')}
            </Tab>
          </TabList>
          <p className="agent-branch">
            <GitBranch />
            <code className="truncate">{task.branch ?? change.branch}</code>
            <span className="truncate">{t('agents.from', { base: spawned.base })}</span>
            {task.diff && task.diff.files > 0 && <DiffSize diff={task.diff} />}
          </p>
        </div>
        <TabPanel id="board" className="view">
          <TerminalPane selected={selected} />
        </TabPanel>
        <TabPanel id="review" className="view">
          <Review at={at} change={change} />
        </TabPanel>
      </Tabs>
    </section>
  )
}

/** Shows only the available actions. The menu lists all of them, and says why each is disabled. */
function Controls({ at, task }: { at: TaskRef; task: TaskView }) {
  const { hurry, serve, kill } = fleetControls(at, task)
  return (
    <>
      {serve.blocked === undefined && <IconButton {...serve} />}
      {hurry.blocked === undefined && <Button {...hurry} />}
      {kill.blocked === undefined && <Button {...kill} />}
    </>
  )
}

function Prompt({ text }: { text: string }) {
  const { t } = useTranslation()
  const [isWhole, setWhole] = useState(false)

  return (
    <section className="agent-prompt" aria-label={t('agents.prompt')} data-whole={isWhole}>
      <p className={isWhole ? undefined : 'truncate'} tabIndex={isWhole ? 0 : undefined}>
        {text}
      </p>
      <IconButton
        icon={isWhole ? ChevronUp : ChevronDown}
        label={t(isWhole ? 'agents.lessPrompt' : 'agents.wholePrompt')}
        onPress={() => setWhole(!isWhole)}
      />
    </section>
  )
}
