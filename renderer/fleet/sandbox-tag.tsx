import { Shield, ShieldOff } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'

/** Whether a working agent is in the sandbox, and why not. One that skips permissions has a tag of its own. */
export function SandboxTag({ task: { sandbox, skipsPermissions } }: { task: TaskView }) {
  const { t } = useTranslation()
  if (sandbox === null || skipsPermissions) return null
  const isInside = sandbox === 'inside'
  return (
    <span
      className="tag"
      data-severity={sandbox === 'unavailable' ? 'warning' : undefined}
      title={t(`fleet.sandbox.${sandbox}`)}
    >
      {isInside ? <Shield /> : <ShieldOff />}
      {t(isInside ? 'fleet.sandboxed' : 'fleet.notSandboxed')}
    </span>
  )
}
