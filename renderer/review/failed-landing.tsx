import { useTranslation } from 'react-i18next'
import type { MessageKey } from '#contract/messages/keys'
import type { Problem } from '#contract/problem'
import { request } from '../bridge/client'
import type { ChangeRef } from '../projects/project'
import { LogEnd } from '../scoring/checks/log-end'
import { ProblemAlert } from '../ui/problem-list'
import { useQuery } from '../ui/use-query'

const says = ({ message }: Problem, key: MessageKey) =>
  typeof message !== 'string' && message.key === key

export const isFailedCheck = (problem: Problem) =>
  says(problem, 'land.checkFailed') || says(problem, 'pr.checkFailed')
export const isConflict = (problem: Problem) => says(problem, 'land.conflicts')

/** The branch that has to be merged into the work before it can be pushed, if that is the problem. */
export function branchToMerge(problem: Problem): string | undefined {
  const values = typeof problem.message === 'string' ? undefined : problem.message.values
  const name = says(problem, 'pr.remoteAhead') ? values?.from : isConflict(problem) && values?.base
  return typeof name === 'string' ? name : undefined
}

/** A check that kept the work from being landed or pushed, with the end of its log. */
export function FailedLanding({ at, problem }: { at: ChangeRef; problem: Problem }) {
  const { t } = useTranslation()
  // The refusal names the log's file, which is named after its run.
  const run = /([^/\\]+)\.log$/.exec(problem.file ?? '')?.[1] ?? ''
  const log = useQuery(() => request('check.log', { ...at, task: null, run }), run)

  return (
    <section className="failed-landing" aria-label={t('delivery.land.failedCheck')}>
      {/* Its remedy is a command, for which the dialog has buttons. */}
      <ProblemAlert
        problems={[{ code: problem.code, message: problem.message }, ...log.problems]}
      />
      {log.answer && <LogEnd text={log.answer.text} />}
    </section>
  )
}
