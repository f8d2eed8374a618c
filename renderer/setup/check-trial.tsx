import { Play } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Params, Result } from '#contract/requests'
import { request } from '../bridge/client'
import { RunHeadline } from '../scoring/checks/check-run-row'
import { LogEnd } from '../scoring/checks/log-end'
import { RunFacts } from '../scoring/checks/run-facts'
import { Button } from '../ui/button'
import { ProblemAlert } from '../ui/problem-list'
import { useSubmission } from '../ui/forms/use-submission'

interface Props {
  params: Required<Params<'checks.try'>>
  /** Why the commands cannot be tried as they are. */
  blocked: string | undefined
}

/** Runs the dialog's commands on a clean checkout, when the user asks for it. */
export function CheckTrial({ params, blocked }: Props) {
  const { t } = useTranslation()
  const { isPending, problems, submit } = useSubmission()
  const [trial, setTrial] = useState<{ of: string; runs: Result<'checks.try'> }>()
  const commands = JSON.stringify(params)
  // Once a command is edited, the results are no longer about what the dialog shows.
  const runs = trial?.of === commands ? trial.runs : []

  function start() {
    setTrial(undefined)
    submit(async () => setTrial({ of: commands, runs: await request('checks.try', params) }))
  }

  return (
    <section className="check-trial" aria-label={t('setup.trial')}>
      <div className="check-trial-start">
        <Button
          icon={Play}
          label={t('setup.try')}
          blocked={isPending ? t('setup.trying') : blocked}
          onPress={start}
        />
        <p className="secondary" role="status">
          {t(isPending ? 'setup.trying' : 'setup.tryAbout')}
        </p>
      </div>
      <ProblemAlert problems={problems} />
      {runs.length > 0 && (
        <ul>
          {runs.map((run) => (
            <li key={run.id}>
              <div className="check-run">
                <div className="check-run-summary">
                  <RunHeadline run={run} />
                  <RunFacts run={run} />
                </div>
              </div>
              {(run.outcome !== 'passed' || !run.tests) && <LogEnd text={run.output} />}
            </li>
          ))}
        </ul>
      )}
    </section>
  )
}
