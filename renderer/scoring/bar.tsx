import { Meter } from 'react-aria-components'

interface Props {
  label: string
  percent: number
  /** Draws a mark at this percentage. */
  threshold?: number
  tone?: 'good' | 'plain'
}

export function Bar({ label, percent, threshold, tone = 'plain' }: Props) {
  return (
    <Meter className="bar" aria-label={label} value={percent} data-tone={tone}>
      <span className="bar-fill" style={{ width: `${percent}%` }} />
      {threshold !== undefined && <span className="bar-mark" style={{ left: `${threshold}%` }} />}
    </Meter>
  )
}
