import { History, Hourglass, Pause, X } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { formatTime } from '../locales/format'
import { listAll, placeTasks, type Project } from '../projects/project'
import { useProjects } from '../projects/project-store'
import { resumeTask } from '../tasks/task-actions'
import { Button, IconButton } from '../ui/button'
import { pauseAll, recoverAll } from './fleet-actions'

/** Banners for conditions that hold up all agents of a project. */
export function FleetBanners({ path }: { path: string }) {
  const { t } = useTranslation()
  const project = useProjects((state) => state.loaded[path])
  if (!project) return null
  const { isPaused, limitedUntil } = project.view.fleet
  // Resuming any one of them lifts the limit for all.
  const limited = placeTasks(path, listAll(project)).find(
    ({ task }) => task.reason.code === 'rate_limited',
  )

  return (
    <>
      {isPaused && (
        <div className="banner" data-severity="warning" role="status">
          <Pause />
          <strong>{t('fleet.paused')}</strong>
          <span>{t('fleet.pausedAbout')}</span>
          <div className="toolbar">
            <Button label={t('fleet.resume')} onPress={() => pauseAll(path, false)} />
          </div>
        </div>
      )}
      {limitedUntil !== null && (
        <div className="banner" data-severity="warning" role="status">
          <Hourglass />
          <strong>{t('fleet.limited')}</strong>
          <span>{t('fleet.limitedAbout', { time: formatTime(limitedUntil) })}</span>
          {limited && (
            <div className="toolbar">
              <Button label={t('fleet.tryNow')} onPress={() => resumeTask(limited.at)} />
            </div>
          )}
        </div>
      )}
      <RecoveryBanner project={project} />
    </>
  )
}

function RecoveryBanner({ project }: { project: Project }) {
  const { t } = useTranslation()
  const [isDismissed, setDismissed] = useState(false)
  const { path } = project.view
  const changes = placeTasks(path, listAll(project))
    .filter(({ task }) => task.reason.code === 'abandoned' && task.worktree !== null)
    .map(({ at }) => at.change)
  const count = changes.length
  if (count === 0 || isDismissed) return null

  return (
    <div className="banner" role="status">
      <History />
      <strong>{t('fleet.abandoned', { count })}</strong>
      <span>{t('fleet.abandonedAbout')}</span>
      <div className="toolbar">
        <Button label={t('fleet.recover', { count })} onPress={() => recoverAll(path, changes)} />
        <IconButton icon={X} label={t('common.dismiss')} onPress={() => setDismissed(true)} />
      </div>
    </div>
  )
}
