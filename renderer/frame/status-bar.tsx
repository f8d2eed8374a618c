import { Pause, Play } from 'lucide-react'
import { Button as AriaButton } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import type { AppView } from '#contract/app'
import { runCommand } from '../commands/registry'
import { pauseAll } from '../fleet/fleet-actions'
import { SkipsPermissions } from '../fleet/skips-permissions'
import { countTokens, isUsed } from '../fleet/usage'
import { formatCost, formatCount } from '../locales/format'
import { listAll, listChanges, type Project } from '../projects/project'
import { useProjects } from '../projects/project-store'
import { StateLabel } from '../tasks/state-icon'
import { isUnderWay, isWorking } from '../tasks/task-rules'
import { Button } from '../ui/button'
import { appKeyLabel } from '../ui/keyboard'
import { PreferencesMenu } from './preferences-menu'

const hintedKeys = ['newAgent', 'inbox', 'nextWaiting', 'switchPane', 'fillWindow'] as const

export function StatusBar({ app }: { app: AppView }) {
  const { t } = useTranslation()
  const project = useProjects((state) => (app.active ? state.loaded[app.active] : undefined))

  return (
    <footer className="status-bar">
      <PreferencesMenu preferences={app.preferences} />
      {project ? <Counts project={project} /> : t('status.version', { version: app.version })}
      {project && <FleetStatus project={project} />}
      <ul className="key-hints">
        {(project ? hintedKeys : []).map((name) => (
          <li key={name}>
            <kbd>{appKeyLabel(name)}</kbd> {t(`keys.${name}`)}
          </li>
        ))}
      </ul>
      <AriaButton className="button palette-button" onPress={() => runCommand('palette')}>
        <kbd aria-hidden>{appKeyLabel('palette')}</kbd>
        {t('palette.open')}
      </AriaButton>
    </footer>
  )
}

function FleetStatus({ project }: { project: Project }) {
  const { t } = useTranslation()
  const { path, fleet } = project.view

  const tasks = [...project.changes.values()].flatMap((change) => change.tasks)
  const { usage } = fleet
  const skips =
    fleet.skipsPermissions || tasks.some((task) => task.skipsPermissions && isUnderWay(task))

  return (
    <>
      {isUsed(usage) && (
        <span className="status-usage" title={t('usage.project')}>
          {formatCost(usage.costUsd)} ·{' '}
          {t('usage.tokens', { tokens: formatCount(countTokens(usage)) })}
        </span>
      )}
      <Button
        icon={fleet.isPaused ? Play : Pause}
        label={t(fleet.isPaused ? 'fleet.resume' : 'fleet.pause')}
        hint={fleet.isPaused ? undefined : t('fleet.pauseHint')}
        onPress={() => pauseAll(path, !fleet.isPaused)}
      />
      {skips && <SkipsPermissions />}
    </>
  )
}

function Counts({ project }: { project: Project }) {
  const { t } = useTranslation()
  const tasks = listAll(project).flatMap((change) => change.tasks)
  const drafts = listChanges(project).flatMap((change) => change.workflow.draft ?? [])
  const sides = listAll(project).flatMap((change) => change.sideTasks.filter(isUnderWay))
  // A task whose candidates are at work has no agent itself.
  const agents = [...tasks.filter(({ reason }) => reason.code !== 'competing'), ...sides, ...drafts]
  // Work in doubt has not failed: it waits for a decision.
  const states = agents.map(({ state, reason }) =>
    reason.code === 'in_doubt' ? 'waiting_input' : state,
  )
  const countIn = (state: string) => states.filter((each) => each === state).length
  const groups = [
    { state: 'running', key: 'status.working', count: agents.filter(isWorking).length },
    { state: 'waiting_input', key: 'status.waiting', count: countIn('waiting_input') },
    { state: 'paused', key: 'status.paused', count: countIn('paused') },
    { state: 'failed', key: 'status.failed', count: countIn('failed') },
  ] as const
  const shown = groups.filter(({ count }) => count > 0)

  return (
    <div className="status-counts" role="status" aria-label={t('status.label')}>
      {shown.map(({ state, key, count }) => (
        <StateLabel key={state} state={state} text={t(key, { count })} />
      ))}
      {shown.length === 0 && t('status.idle')}
    </div>
  )
}
