import { CircleMinus, ExternalLink } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { CiCheck, PullRequest, Remark } from '#contract/delivery'
import type { Message } from '#contract/message'
import type { Problem } from '#contract/problem'
import type { ChangeView } from '#contract/project'
import { request } from '../bridge/client'
import type { Offer } from '../commands/command'
import { withConsent } from '../consent/consent-flow'
import { formatMessage } from '../locales/format'
import type { ChangeRef } from '../projects/project'
import { Age } from '../ui/age'
import { Button, IconButton } from '../ui/button'
import { Dialog } from '../ui/dialog'
import { isWebAddress, openLink } from '../ui/open-link'
import { ProblemAlert, ProblemList } from '../ui/problem-list'
import { useQuery } from '../ui/use-query'
import { useSubmission } from '../ui/forms/use-submission'
import { WithCode } from '../ui/with-code'
import { VerdictList } from '../verdict/verdict-list'
import { headline, looks, numberOf } from './pull-request-state'

interface Props {
  at: ChangeRef
  pullRequest: PullRequest
  change: ChangeView
  /** What the checks gave on its commit, if that was pushed from this window. */
  verdict: Message | undefined
  hasNewerWork: boolean
  /** Set if others have pushed commits that the work lacks. */
  bringIn: Offer | undefined
  onPropose: (() => void) | undefined
  onClose: () => void
}

/** CI and reviewers' comments, each one click away from the agent. */
export function PullRequestDialog({ at, pullRequest, change, verdict, ...props }: Props) {
  const { t } = useTranslation()
  const { hasNewerWork, bringIn, onPropose, onClose } = props
  const { forge, title, url, state, checks, remarks } = pullRequest
  const reading = useQuery(() => request('pr.refresh', at))
  const { isPending, problems, submit } = useSubmission()
  const [sentLogs, setSentLogs] = useState<string[]>([])
  const [sentTo, setSentTo] = useState<string[]>([])
  const [warnings, setWarnings] = useState<Problem[]>([])
  const blocked = isPending ? t('blocked.inProgress') : undefined

  const unsentLogs = checks
    .filter((check) => check.state === 'failed' && !sentLogs.includes(check.name))
    .map(({ name }) => name)
  const unsentRemarks = remarks
    .filter(({ sentAt, withheld }) => !sentAt && !withheld)
    .map(({ id }) => id)

  function send(logs: string[], ids: string[]) {
    submit(async () => {
      await withConsent(at, async () => {
        const sent = await request('pr.fix', { ...at, checks: logs, remarks: ids })
        setWarnings(sent.warnings)
        setSentTo(sent.tasks)
        setSentLogs([...sentLogs, ...logs])
      })
    })
  }

  const actions = (
    <>
      <span className="footer-start">
        <Button
          icon={ExternalLink}
          label={t(`forge.view.${forge}`)}
          onPress={() => openLink(url)}
        />
      </span>
      {unsentLogs.length + unsentRemarks.length > 1 && (
        <Button
          label={t('delivery.pr.sendAll')}
          blocked={blocked}
          onPress={() => send(unsentLogs, unsentRemarks)}
        />
      )}
      {bringIn && <Button label={t('delivery.pr.bringIn')} {...bringIn} />}
      {onPropose && !bringIn && (
        <Button
          label={t(state === 'open' ? 'delivery.pr.updateTitle' : 'delivery.pr.another')}
          onPress={onPropose}
        />
      )}
      <Button label={t('delivery.pr.close')} onPress={onClose} />
    </>
  )

  return (
    <Dialog
      title={t('delivery.pr.heading', { number: numberOf(pullRequest), title })}
      size="wide"
      actions={actions}
      onClose={onClose}
    >
      <p className="secondary">
        {t('delivery.pr.stateSentence', { state: t(`delivery.pr.state.${headline(pullRequest)}`) })}{' '}
        {hasNewerWork && t('delivery.pr.behind')} {bringIn && t('delivery.pr.remoteAhead')}
      </p>
      <ProblemAlert problems={[...reading.problems, ...problems]} />
      {!change.spawned && sentTo.length > 0 && (
        <p role="status">{t('delivery.pr.sentTo', { tasks: sentTo.join(', ') })}</p>
      )}
      <ProblemList problems={warnings} severity="warning" />
      {/* The tasks' verdicts are about their latest work, which may not be what the pull request has. */}
      {!hasNewerWork && !bringIn && (
        <section className="pull-request-list" aria-label={t('verdict.title')}>
          <h3 className="section-title">{t('verdict.title')}</h3>
          {verdict && (
            <p>
              <WithCode text={formatMessage(verdict)} />
            </p>
          )}
          <VerdictList change={change} />
        </section>
      )}
      <section className="pull-request-list" aria-label={t('delivery.pr.checks')}>
        <h3 className="section-title">{t('delivery.pr.checks')}</h3>
        {checks.length === 0 && <p className="secondary">{t('delivery.pr.noChecks')}</p>}
        <ul className="ruled">
          {checks.map((check, index) => (
            <CheckRow
              key={index}
              check={check}
              isSent={sentLogs.includes(check.name)}
              blocked={blocked}
              onSend={() => send([check.name], [])}
            />
          ))}
        </ul>
      </section>
      {remarks.length > 0 && (
        <section className="pull-request-list" aria-label={t('delivery.pr.remarks')}>
          <h3 className="section-title">{t('delivery.pr.remarks')}</h3>
          <ul className="ruled">
            {remarks.map((remark) => (
              <RemarkRow
                key={remark.id}
                remark={remark}
                blocked={blocked}
                onSend={() => send([], [remark.id])}
              />
            ))}
          </ul>
        </section>
      )}
    </Dialog>
  )
}

interface Sendable {
  blocked: string | undefined
  onSend: () => void
}

function CheckRow({
  check,
  isSent,
  blocked,
  onSend,
}: Sendable & { check: CiCheck; isSent: boolean }) {
  const { t } = useTranslation()
  const { name, state, url } = check
  const { icon: Icon, tone } =
    state === 'skipped' ? { icon: CircleMinus, tone: undefined } : looks[state]
  return (
    <li>
      <Icon className={tone} role="img" aria-label={t(`delivery.pr.check.${state}`)} />
      <span>{name}</span>
      <span className="toolbar">
        {isSent && <small>{t('delivery.pr.sent')}</small>}
        {state === 'failed' && (
          <Button
            label={t(isSent ? 'delivery.pr.sendAgain' : 'delivery.pr.sendLog')}
            blocked={blocked}
            onPress={onSend}
          />
        )}
        {isWebAddress(url) && (
          <IconButton
            icon={ExternalLink}
            label={t('delivery.pr.details')}
            onPress={() => openLink(url)}
          />
        )}
      </span>
    </li>
  )
}

function RemarkRow({ remark, blocked, onSend }: Sendable & { remark: Remark }) {
  const { t } = useTranslation()
  const { author, path, line, text, at, sentAt, withheld } = remark
  const send = withheld ? 'forge.sendAnyway' : 'delivery.pr.sendRemark'
  return (
    <li>
      <strong>{author}</strong>
      {path && <code className="secondary">{line ? `${path}:${line}` : path}</code>}
      {withheld && <span className="tag">{t(`forge.withheld.${withheld}`)}</span>}
      <span className="toolbar">
        <Age since={at} />
        {sentAt && <small>{t('delivery.pr.sent')}</small>}
        <Button
          label={t(sentAt ? 'delivery.pr.sendAgain' : send)}
          blocked={blocked}
          onPress={onSend}
        />
      </span>
      <p className="remark">{text}</p>
    </li>
  )
}
