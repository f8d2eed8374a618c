import { Lock } from 'lucide-react'
import type { TaskView } from '#contract/task'
import { formatReason } from '../locales/format'
import './lock-mark.css'

/** Names the machine that has the task's lock. */
export function LockMark({ task: { holder, reason } }: { task: TaskView }) {
  if (!holder) return null
  return (
    <span className="tag lock-mark" title={formatReason(reason)}>
      <Lock />
      <span className="truncate">{holder.host || holder.agent}</span>
    </span>
  )
}
