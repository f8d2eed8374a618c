import { CircleAlert, TriangleAlert } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Problem } from '#contract/problem'
import { formatMessage } from '../locales/format'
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
      {problems.map(({ file, line, message, remedy }, index) => (
        <li key={index}>
          <Icon role="img" aria-label={t(`common.${severity}`)} />
          <div>
            <p className="problem-message">
              <WithCode text={formatMessage(message)} />
            </p>
            {remedy && (
              <p className="problem-remedy">
                <WithCode text={formatMessage(remedy)} />
              </p>
            )}
            {file && <code>{line === undefined ? file : `${file}:${line}`}</code>}
          </div>
        </li>
      ))}
    </ul>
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
