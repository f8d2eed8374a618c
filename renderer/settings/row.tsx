import type { ReactNode } from 'react'
import type { Problem } from '#contract/problem'
import { FormProblems } from '../ui/problem-list'
import { WithCode } from '../ui/with-code'

interface Props {
  label: string
  /** Its key in the file, which also names the row. */
  code?: string
  about: string
  note?: string | undefined
  action?: ReactNode
  problems?: Problem[]
  warning?: ReactNode
  children?: ReactNode
}

/** One line of the settings: what it is on the left, and its control on the right. */
export function Row({ label, code, about, note, action, problems = [], ...props }: Props) {
  return (
    <div className="setting" role="group" aria-label={code ?? label}>
      <div>
        <p>
          <strong>{label}</strong> {code && <code className="setting-key">{code}</code>}
        </p>
        <p className="setting-about">
          <WithCode text={about} /> {note && <span>{note}</span>}
        </p>
      </div>
      <div className="setting-control">{props.children}</div>
      <div>{action}</div>
      {props.warning}
      <FormProblems problems={problems} />
    </div>
  )
}
