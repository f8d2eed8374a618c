import { Pause, Play, Square } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { ChangeView } from '#contract/project'
import { formatReason } from '../locales/format'
import type { ChangeRef } from '../projects/project'
import { DeliveryActions } from '../review/delivery-actions'
import { isLeftOut, isUnderWay } from '../tasks/task-rules'
import { Button } from '../ui/button'
import { WithCode } from '../ui/with-code'
import { ChangeMenu } from '../workflow/change-menu'
import { StageBar } from '../workflow/stage-bar'
import { pauseRun, startRun, stopRun } from './board-actions'
import { whyNotPauseRun, whyNotStartRun, whyNotStopRun } from './run-blockers'
import { describeLeftOut, describeStall } from './stalled-run'
import { PlanCostNote } from '../second-opinions/cost'

interface Props {
  at: ChangeRef
  change: ChangeView
  hasProblems: boolean
}

export function ChangeHeader({ at, change, hasProblems }: Props) {
  const { name, tasks, run, runReason, workflow } = change
  const canRun = workflow.next === 'apply' || run !== 'idle' || tasks.some(isUnderWay)
  const stall = canRun && (describeStall(change) ?? describeLeftOut(change))

  return (
    <>
      <header className="pane-header change-header has-stages">
        <h1 className="truncate" title={`${workflow.id} ${name}`}>
          {name}
        </h1>
        <ChangeMenu at={at} change={change} />
        <StageBar at={at} workflow={workflow} />
        <DeliveryActions at={at} change={change} />
        {canRun && <RunControls at={at} change={change} hasProblems={hasProblems} />}
      </header>
      {stall && (
        <div className="banner" role="status">
          <Play />
          <p>{stall}</p>
        </div>
      )}
      {canRun && run === 'idle' && <PlanCostNote project={at.project} tasks={tasks} />}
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

  function startLabel() {
    if (run === 'paused') return t('run.resume')
    const hasRest = run === 'running' ? tasks.some(isLeftOut) : describeStall(change) !== undefined
    return t(hasRest ? 'run.rest' : 'run.start')
  }

  return (
    <div className="run-controls">
      <Button
        icon={Pause}
        label={t('run.pause')}
        blocked={whyNotPauseRun(change)}
        onPress={() => pauseRun(at)}
      />
      <Button
        icon={Square}
        label={t('run.stop')}
        hint={t('run.stopHint')}
        blocked={whyNotStopRun(change)}
        onPress={() => stopRun(at)}
      />
      <Button
        icon={Play}
        variant="primary"
        label={startLabel()}
        hint={t('run.startHint')}
        blocked={whyNotStartRun(change, hasProblems)}
        onPress={() => startRun(at, change)}
      />
    </div>
  )
}
