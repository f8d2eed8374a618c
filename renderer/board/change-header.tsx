import { Pause, Play, Square } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { ChangeView } from '#contract/project'
import { formatReason } from '../locales/format'
import type { ChangeRef } from '../projects/project'
import { DeliveryActions } from '../review/delivery-actions'
import { isCompleted, isLeftOut, isUnderWay } from '../tasks/task-rules'
import { Button } from '../ui/button'
import { WithCode } from '../ui/with-code'
import { StageBar } from '../workflow/stage-bar'
import { pauseRun, startRun, stopRun } from './board-actions'

interface Props {
  at: ChangeRef
  change: ChangeView
  hasProblems: boolean
}

export function ChangeHeader({ at, change, hasProblems }: Props) {
  const { name, tasks, run, runReason, workflow } = change
  const canRun = workflow.next === 'apply' || run !== 'idle' || tasks.some(isUnderWay)

  return (
    <>
      <header className="pane-header change-header">
        <h1 className="truncate" title={`${workflow.id} ${name}`}>
          {name}
        </h1>
        <StageBar at={at} workflow={workflow} />
        <DeliveryActions at={at} change={change} />
        {canRun && <RunControls at={at} change={change} hasProblems={hasProblems} />}
      </header>
      {runReason && runReason.code !== 'paused' && (
        <div className="banner" data-severity="warning" role="status">
          <Pause />
          <div>
            <WithCode text={formatReason(runReason)} />
          </div>
        </div>
      )}
    </>
  )
}

function RunControls({ at, change, hasProblems }: Props) {
  const { t } = useTranslation()
  const { tasks, run } = change
  const isIdle = run === 'idle' && !tasks.some(isUnderWay)
  const whyNotStop = isIdle ? t('blocked.notRunning') : undefined

  function startLabel() {
    if (run === 'paused') return t('run.resume')
    return run === 'running' && tasks.some(isLeftOut) ? t('run.rest') : t('run.start')
  }

  function whyNotStart() {
    if (hasProblems) return t('blocked.problems')
    if (run === 'running' && !tasks.some(isLeftOut)) return t('blocked.alreadyRunning')
    if (tasks.length === 0) return t('blocked.noTasks')
    return tasks.every(isCompleted) ? t('blocked.allDone') : undefined
  }

  return (
    <div className="run-controls">
      <Button
        icon={Pause}
        label={t('run.pause')}
        blocked={run === 'paused' ? t('blocked.alreadyPaused') : whyNotStop}
        onPress={() => pauseRun(at)}
      />
      <Button
        icon={Square}
        label={t('run.stop')}
        hint={t('run.stopHint')}
        blocked={whyNotStop}
        onPress={() => stopRun(at)}
      />
      <Button
        icon={Play}
        variant="primary"
        label={startLabel()}
        hint={t('run.startHint')}
        blocked={whyNotStart()}
        onPress={() => startRun(at, change)}
      />
    </div>
  )
}
