import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { CheckRun } from '#contract/evidence'
import { request } from '../../bridge/client'
import type { ChangeRef, TaskRef } from '../../projects/project'
import { Button } from '../../ui/button'
import { CopyButton } from '../../ui/copy-button'
import { Dialog } from '../../ui/dialog'
import { ProblemAlert } from '../../ui/problem-list'
import { useQuery } from '../../ui/use-query'
import { LogEnd } from './log-end'
import { plainLog } from './plain-log'
import { RunFacts } from './run-facts'

interface Props {
  at: TaskRef | ChangeRef
  run: CheckRun
  onClose: () => void
}

export function LogDialog({ at, run: latest, onClose }: Props) {
  const { t } = useTranslation()
  const { project, change } = at
  const task = 'task' in at ? at.task : null
  // A new round may replace the run while its log is being read.
  const [run] = useState(latest)
  const { answer: log, problems } = useQuery(() =>
    request('check.log', { project, change, task, run: run.id }),
  )

  const actions = (
    <>
      {log?.text && <CopyButton text={plainLog(log.text)} />}
      <Button label={t('common.close')} onPress={onClose} />
    </>
  )

  return (
    <Dialog title={t('scoring.log')} size="wide" actions={actions} onClose={onClose}>
      <div>
        <code className="log-command">{run.command}</code>
        <RunFacts run={run} />
      </div>
      <ProblemAlert problems={problems} />
      {!log && problems.length === 0 && <p className="secondary">{t('common.loading')}</p>}
      {log?.truncated && <p className="secondary">{t('scoring.logTruncated')}</p>}
      {log && <LogEnd text={log.text} />}
    </Dialog>
  )
}
