import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Delivery } from '#contract/delivery'
import type { Problem } from '#contract/problem'
import type { ChangeView } from '#contract/project'
import { request } from '../bridge/client'
import { problemsOf } from '../bridge/request-error'
import { withConsent } from '../consent/consent-flow'
import { openDialog } from '../dialogs/dialog-store'
import type { ChangeRef } from '../projects/project'
import { isCompleted } from '../tasks/task-rules'
import { Button } from '../ui/button'
import { Field } from '../ui/forms/field'
import { FormDialog } from '../ui/forms/form-dialog'
import { attempt } from '../ui/notice-store'
import { ProblemAlert } from '../ui/problem-list'
import { Segments } from '../ui/forms/segments'
import { Select } from '../ui/forms/select'
import { useFormText } from '../ui/forms/use-form-state'
import { useQuery } from '../ui/use-query'
import { useSubmission } from '../ui/forms/use-submission'
import { WithCode } from '../ui/with-code'
import { VerdictList } from '../verdict/verdict-list'
import { FailedLanding, isConflict, isFailedCheck } from './failed-landing'

const HISTORIES = ['perTask', 'squash', 'merge'] as const

const OWN_BRANCH = /^wavedeck(-work)?\//

interface Props {
  at: ChangeRef
  change: ChangeView
  delivery: Delivery
  /** With no branch, from the base. */
  onSync: (from?: string) => void
  onClose: () => void
}

export function LandDialog({ at, change, delivery, onSync, onClose }: Props) {
  const { t } = useTranslation()
  const { branch } = delivery
  const [chosen, setChosen] = useState<string>()
  const choices = useQuery(() => request('agent.choices', { project: at.project })).answer
  const branches = new Set([delivery.base ?? [], choices?.branches ?? []].flat())
  const targets = [...branches].filter((name) => name !== branch && !OWN_BRANCH.test(name))
  const base = chosen ?? delivery.base ?? undefined
  const isUsual = base === delivery.base
  const behind = isUsual ? delivery.behind : 0
  const [history, setHistory] = useState<(typeof HISTORIES)[number]>('perTask')
  const squash = history === 'squash'
  const [message, setMessage] = useFormText('land', at.project, at.change)
  const [obstacles, setObstacles] = useState<Problem[]>([])
  const failedChecks = obstacles.filter(isFailedCheck)
  const conflicts = obstacles.filter(isConflict)
  const unchecked = useSubmission()
  const open = change.tasks.filter((task) => !isCompleted(task)).length

  async function land({ skipChecks = false } = {}) {
    const params = {
      ...at,
      // The branch that the dialog names, even if the user has switched to another since.
      into: base,
      squash,
      merge: history === 'merge',
      message: (squash && message.trim()) || undefined,
      unfinished: open > 0,
      skipChecks,
    }
    await withConsent(at, async () => {
      const landed = await request('delivery.land', params)
      onClose()
      // The header tells only of the usual branch.
      if (landed.verdict.length > 0 || !isUsual) openDialog({ kind: 'landed', landed })
    })
  }

  async function checkAndLand() {
    setObstacles([])
    try {
      await land()
    } catch (error) {
      const problems = problemsOf(error)
      if (!problems.every((problem) => isFailedCheck(problem) || isConflict(problem))) throw error
      setObstacles(problems)
    }
  }

  function choose(target: string) {
    setChosen(target)
    setObstacles([])
  }

  function whyNot() {
    if (base === undefined) return t('composer.needs.branch')
    return unchecked.isPending ? t('blocked.inProgress') : undefined
  }

  function cancel() {
    attempt(() => request('delivery.cancel', at))
    onClose()
  }

  return (
    <FormDialog
      title={base ? t('delivery.land.title', { base }) : t('delivery.land.chooseTitle')}
      submitLabel={t(open > 0 ? 'delivery.land.submitUnfinished' : 'delivery.land.submit')}
      size={failedChecks.length > 0 ? 'wide' : 'narrow'}
      blocked={whyNot()}
      pendingText={t('verdict.checking')}
      onSubmit={checkAndLand}
      onClose={cancel}
    >
      <p className="secondary">
        {base && <WithCode text={t('delivery.land.about', { branch, base })} />}{' '}
        {base && behind > 0 && (
          <WithCode text={t('delivery.land.moved', { base, count: behind })} />
        )}{' '}
        {open > 0 && <strong>{t('delivery.land.unfinished', { count: open })}</strong>}
      </p>
      <VerdictList change={change} />
      <Select
        label={t('delivery.land.into')}
        options={targets.map((name) => ({ id: name, label: name }))}
        chosen={base}
        onChange={choose}
      />
      <Segments
        label={t('delivery.land.history')}
        choices={HISTORIES}
        chosen={history}
        labelOf={(id) => t(`delivery.land.${id}`)}
        onChange={setHistory}
      />
      {squash && (
        <Field
          label={t('delivery.land.message')}
          placeholder={t('delivery.land.messageDefault')}
          rows={3}
          value={message}
          onChange={setMessage}
        />
      )}
      {failedChecks.map((problem) => (
        <FailedLanding key={problem.file} at={at} problem={problem} />
      ))}
      <ProblemAlert problems={conflicts} />
      {base && obstacles.length > 0 && (
        <div className="button-row">
          {(behind > 0 || !isUsual || conflicts.length > 0) && (
            <Button
              label={t('delivery.sync', { base })}
              hint={t('advice.updateFirst')}
              onPress={() => onSync(isUsual ? undefined : base)}
            />
          )}
          {failedChecks.length > 0 && (
            <Button
              label={t('delivery.land.withoutChecks')}
              hint={t('delivery.land.withoutChecksHint')}
              blocked={unchecked.isPending ? t('blocked.inProgress') : undefined}
              onPress={() => unchecked.submit(() => land({ skipChecks: true }))}
            />
          )}
        </div>
      )}
      <ProblemAlert problems={unchecked.problems} />
    </FormDialog>
  )
}
