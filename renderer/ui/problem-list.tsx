import { CircleAlert, TriangleAlert } from 'lucide-react'
import { use } from 'react'
import { useTranslation } from 'react-i18next'
import type { Problem } from '#contract/problem'
import { formatMessage } from '../locales/format'
import { Button } from './button'
import { WayOutContext } from './way-out'
import { WithCode } from './with-code'
import './problems.css'

interface Props {
  problems: Problem[]
  severity?: 'error' | 'warning'
}

export function ProblemList({ problems, severity = 'error' }: Props) {
  const { t } = useTranslation()
  const Icon = severity === 'error' ? CircleAlert : TriangleAlert
  if (problems.length === 0) return null

  return (
    <ul className="problems" data-severity={severity}>
      {problems.map((problem, index) => (
        <li key={index}>
          <Icon role="img" aria-label={t(`common.${severity}`)} />
          <div>
            <p className="problem-message">
              <WithCode text={formatMessage(problem.message)} />
            </p>
            <Remedy problem={problem} />
            {problem.file && <code>{[problem.file, problem.line ?? []].flat().join(':')}</code>}
          </div>
        </li>
      ))}
    </ul>
  )
}

function Remedy({ problem }: { problem: Problem }) {
  const wayOut = use(WayOutContext)(problem)
  const remedy = wayOut ? wayOut.remedy : problem.remedy
  return (
    <>
      {remedy && (
        <p className="problem-remedy">
          <WithCode text={formatMessage(remedy)} />
        </p>
      )}
      {wayOut?.button && (
        <p className="problem-action">
          <Button {...wayOut.button} />
        </p>
      )}
    </>
  )
}

/** Problems that answer something the user just did, announced and set in a box. */
export function ProblemAlert({ problems, severity }: Props) {
  if (problems.length === 0) return null
  return (
    <div className="problem-alert" role="alert" data-severity={severity}>
      <ProblemList problems={problems} severity={severity} />
    </div>
  )
}

/** A long form may end below the fold. */
export function FormProblems({ problems }: Pick<Props, 'problems'>) {
  if (problems.length === 0) return null
  return (
    <div className="form-problems" ref={scrollIntoView}>
      <ProblemAlert problems={problems} />
    </div>
  )
}

function scrollIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' })
}
