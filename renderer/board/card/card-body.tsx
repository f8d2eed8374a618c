import { Flag, Gauge, History } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'
import { OverlapTag } from '../../fleet/overlaps'
import { SandboxTag } from '../../fleet/sandbox-tag'
import { SkipsPermissions } from '../../fleet/skips-permissions'
import { totalUsage } from '../../fleet/usage'
import { formatCost, formatReason, formatScore, formatMessage } from '../../locales/format'
import { AssignedAgents } from '../../roles/assigned-agents'
import { DiffSize } from '../../tasks/diff-size'
import { isCompleted } from '../../tasks/task-rules'
import { Age } from '../../ui/age'
import { WithCode, withoutBackticks } from '../../ui/with-code'
import { VerdictLabel } from '../../verdict/outcome-label'
import { fellShort, shownScore, shownVerdict } from '../../verdict/outcomes'
import { OpinionTags } from '../../second-opinions/cost'
import './card.css'

/** What a card says below its first line, in either grouping. */
export function CardBody({ task }: { task: TaskView }) {
  const { t } = useTranslation()
  const { diff } = task
  const cost = totalUsage([task]).costUsd

  return (
    <>
      <CardText task={task} />
      <div className="card-facts">
        <CardVerdict task={task} />
        <CardScore task={task} />
        {diff && diff.files > 0 && <DiffSize diff={diff} />}
        {cost > 0 && <span>{formatCost(cost)}</span>}
        <CardFlags task={task} />
        <OverlapTag overlaps={task.overlaps} />
        {task.skipsPermissions && !isCompleted(task) && <SkipsPermissions />}
        <SandboxTag task={task} />
        <OpinionTags task={task} />
        {task.staleSince !== null && (
          <span
            className="tag"
            data-severity="warning"
            title={t('stale.about', { task: task.staleSince })}
          >
            <History />
            {t('stale.mark')}
          </span>
        )}
        <div className="card-byline">
          <AssignedAgents task={task} />
          <Age since={task.since} />
        </div>
      </div>
    </>
  )
}

/** That a task is merged shows in its icon, which leaves the line for what was proved. */
function verdictAsReason({ reason, verdict }: TaskView) {
  return reason.code === 'merged' || reason.code === 'accepted' ? verdict : null
}

export function CardText({ task }: { task: TaskView }) {
  const verdict = verdictAsReason(task)
  const reason = verdict ? formatMessage(verdict.text) : formatReason(task.reason)
  return (
    <>
      <p className="card-title two-lines" title={task.name}>
        {task.name}
      </p>
      <p
        className="card-reason two-lines"
        title={withoutBackticks(reason)}
        data-reason={task.reason.code}
        data-verdict={verdict?.outcome}
      >
        <WithCode text={reason} />
      </p>
    </>
  )
}

function CardVerdict({ task }: { task: TaskView }) {
  const { t } = useTranslation()
  const { reason, rounds } = task
  const verdict = shownVerdict(task)
  const isInReason = ['merged', 'accepted', 'in_doubt', 'gate_failed'].includes(reason.code)
  if (!verdict || (isInReason && !verdict.outdatedBy)) return null

  const { outcome } = verdict
  // The agent may be at work again, so the card says which round it was.
  const text = fellShort(outcome)
    ? t(`verdict.ofRound.${outcome}`, { round: rounds.length })
    : undefined
  return <VerdictLabel verdict={verdict} text={text} />
}

function CardFlags({ task: { flags } }: { task: TaskView }) {
  const { t } = useTranslation()
  if (flags.length === 0) return null

  const label = t('flags.count', { count: flags.length })
  const texts = flags.map(({ text }) => withoutBackticks(formatMessage(text))).join('\n')
  return (
    <span className="card-flags" role="img" aria-label={label} title={texts}>
      <Flag />
      {flags.length}
    </span>
  )
}

function CardScore({ task }: { task: TaskView }) {
  const { t } = useTranslation()
  const score = shownScore(task)
  const isUntouched = task.since === null && score === 0
  if (score === null || isUntouched) return null

  const total = formatScore(score)
  const label = t('board.score', { score: total, threshold: task.score.threshold })
  return (
    <span className="card-score" role="img" aria-label={label} title={label}>
      <Gauge />
      {total}
    </span>
  )
}
