import { useTranslation } from 'react-i18next'
import type { Storage } from '#contract/fleet'
import { request } from '../bridge/client'
import { formatBytes } from '../locales/format'
import { findTask, isSpawned, type Project } from '../projects/project'
import { fleetControls } from '../tasks/fleet-controls'
import { TaskIcon } from '../tasks/state-icon'
import { IconButton } from '../ui/button'
import { ProblemAlert } from '../ui/problem-list'
import { useQuery } from '../ui/use-query'

export function DiskUse({ project, stamp }: { project: Project; stamp: string }) {
  const { t } = useTranslation()
  const measure = () => request('storage.get', { project: project.view.path })
  const { answer, problems } = useQuery(measure, stamp)
  const largestFirst = answer?.worktrees.toSorted((a, b) => b.bytes - a.bytes) ?? []

  return (
    <section className="page-section" aria-label={t('storage.title')}>
      <h2 className="section-title">{t('storage.title')}</h2>
      <ProblemAlert problems={problems} />
      {answer && <Totals storage={answer} />}
      {!answer && problems.length === 0 && <p className="secondary">{t('storage.measuring')}</p>}
      <ul className="page-rows">
        {largestFirst.map((worktree) => (
          <Worktree
            key={`${worktree.change}/${worktree.task}`}
            project={project}
            worktree={worktree}
          />
        ))}
      </ul>
    </section>
  )
}

function Totals({ storage }: { storage: Storage }) {
  const { t } = useTranslation()
  const { worktrees, snapshotBytes, snapshotDays, logBytes, logDays } = storage
  const totals = [
    {
      name: t('storage.worktrees'),
      bytes: worktrees.reduce((sum, { bytes }) => sum + bytes, 0),
      retention: t('storage.untilRemoved'),
    },
    {
      name: t('storage.snapshots'),
      bytes: snapshotBytes,
      retention: t('storage.days', { count: snapshotDays }),
    },
    { name: t('storage.caches'), bytes: storage.cacheBytes, retention: t('storage.withWorktrees') },
    { name: t('storage.logs'), bytes: logBytes, retention: t('storage.days', { count: logDays }) },
  ]

  return (
    <dl className="disk-totals">
      {totals.map(({ name, bytes, retention }) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            <strong>{formatBytes(bytes)}</strong> <small>{retention}</small>
          </dd>
        </div>
      ))}
    </dl>
  )
}

interface WorktreeProps {
  project: Project
  worktree: Storage['worktrees'][number]
}

function Worktree({ project, worktree: { change, task: id, bytes } }: WorktreeProps) {
  const at = { project: project.view.path, change, task: id }
  const task = findTask(project, change, id)

  return (
    <li>
      {task && <TaskIcon task={task} />}
      <p className="truncate">
        {id} {!isSpawned(at) && <small>{change}</small>}
      </p>
      <span className="row-end">{formatBytes(bytes)}</span>
      {task && <IconButton {...fleetControls(at, task).remove} />}
    </li>
  )
}
