import { Lock } from 'lucide-react'
import type { TaskView } from '#contract/task'
import { formatReason } from '../../locales/format'
import { Age } from '../../ui/age'
import './lock-mark.css'

/** Names the machine that has the task's lock, and says for how long it has had it. */
export function LockMark({ task: { holder, reason } }: { task: TaskView }) {
  if (!holder) return null
  const isDated = !Number.isNaN(Date.parse(holder.since))
  // A lock that cannot be read has no holder to name, and its reason says so.
  const name = holder.host || (holder.since ? holder.agent : formatReason(reason))
  return (
    <div className="card-facts" title={formatReason(reason)}>
      <span className="tag lock-mark">
        <Lock />
        <span className="truncate">{name}</span>
      </span>
      <Age since={isDated ? holder.since : null} />
    </div>
  )
}
