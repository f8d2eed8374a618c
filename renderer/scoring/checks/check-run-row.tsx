import { Check, Hourglass, RotateCw, ScrollText, TimerOff, X } from 'lucide-react'
import { useState } from 'react'
import { Button } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import type { CheckRun } from '#contract/evidence'
import { request } from '../../bridge/client'
import { withConsent } from '../../consent/consent-flow'
import type { ChangeRef, TaskRef } from '../../projects/project'
import { IconButton } from '../../ui/button'
import { attempt } from '../../ui/notice-store'
import { LogDialog } from './log-dialog'
import { RunFacts } from './run-facts'
import './check-run.css'

const icons = { passed: Check, failed: X, timeout: TimerOff }

interface Props {
  /** A change, for a run on the change branch itself. */
  at: TaskRef | ChangeRef
  run: CheckRun
  isSuperseded?: boolean
  /** A proof's own runs were on code that no commit holds. */
  canRerun?: boolean
}

export function CheckRunRow({ at, run, isSuperseded = false, canRerun = true }: Props) {
  const { t } = useTranslation()
  const [isLogOpen, setLogOpen] = useState(false)

  return (
    <div className="check-run" data-superseded={isSuperseded}>
      <Button className="check-run-summary" onPress={() => setLogOpen(true)}>
        <RunHeadline run={run} />
        <ScrollText role="img" aria-label={t('scoring.openLog')} />
        <RunFacts run={run} note={isSuperseded ? t('scoring.superseded') : undefined} />
      </Button>
      {'task' in at && canRerun && !isSuperseded && <RerunButton at={at} run={run} />}
      {isLogOpen && <LogDialog at={at} run={run} onClose={() => setLogOpen(false)} />}
    </div>
  )
}

export function RunHeadline({ run: { outcome, name, command } }: { run: CheckRun }) {
  const { t } = useTranslation()
  const Icon = icons[outcome]
  return (
    <>
      <Icon
        className={outcome === 'passed' ? 'good' : 'bad'}
        role="img"
        aria-label={t(`scoring.outcome.${outcome}`)}
      />
      <span className="truncate" title={command}>
        {name !== null && <strong>{name} </strong>}
        <code>{command}</code>
      </span>
    </>
  )
}

function RerunButton({ at, run }: { at: TaskRef; run: CheckRun }) {
  const { t } = useTranslation()
  const [isRunning, setRunning] = useState(false)

  function rerun() {
    setRunning(true)
    const send = () => request('check.rerun', { ...at, run: run.id })
    attempt(() => withConsent(at, send).finally(() => setRunning(false)))
  }

  return (
    <IconButton
      icon={isRunning ? Hourglass : RotateCw}
      label={t('scoring.rerun')}
      hint={t('scoring.rerunHint')}
      blocked={isRunning ? t('blocked.rerunning') : undefined}
      onPress={rerun}
    />
  )
}
