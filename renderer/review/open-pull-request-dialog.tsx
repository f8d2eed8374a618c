import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { z } from 'zod'
import type { Delivery } from '#contract/delivery'
import type { Problem } from '#contract/problem'
import type { ChangeView } from '#contract/project'
import type { Result } from '#contract/requests'
import { request } from '../bridge/client'
import { problemsOf } from '../bridge/request-error'
import { withConsent } from '../consent/consent-flow'
import { Markdown } from '../documents/markdown'
import { formatMessage } from '../locales/format'
import type { ChangeRef } from '../projects/project'
import { isCompleted } from '../tasks/task-rules'
import { Button } from '../ui/button'
import { Field } from '../ui/forms/field'
import { FormDialog } from '../ui/forms/form-dialog'
import { attempt } from '../ui/notice-store'
import { ProblemAlert } from '../ui/problem-list'
import { Select } from '../ui/forms/select'
import { Switch } from '../ui/forms/switch'
import { useFormState, useFormText } from '../ui/forms/use-form-state'
import { useQuery } from '../ui/use-query'
import { useSubmission } from '../ui/forms/use-submission'
import { WithCode } from '../ui/with-code'
import { VerdictList } from '../verdict/verdict-list'
import { AddFork, needsFork } from './add-fork'
import { branchToMerge, FailedLanding, isFailedCheck } from './failed-landing'

interface Props {
  at: ChangeRef
  change: ChangeView
  delivery: Delivery
  onDone: (opened: Result<'pr.open'>) => Promise<void>
  onSync: (from: string) => void
  onClose: () => void
}

const namesIn = (text: string) => text.split(',').flatMap((name) => name.trim() || [])

/** Shows what would be published, and then pushes it. */
export function OpenPullRequestDialog({ at, change, delivery, onDone, onSync, onClose }: Props) {
  const { t } = useTranslation()
  const [remotes, setRemotes] = useState<{ remote?: string; pushRemote?: string }>({})
  const { answer: preview, problems } = useQuery(
    () => request('pr.preview', { ...at, ...remotes }),
    JSON.stringify(remotes),
  )
  const duplicates = useQuery(() => request('pr.listDuplicates', at), at.change)
  const about = ['pullRequest', at.project, at.change]
  // What is left undefined is the engine's to choose, so an update keeps a title edited on the forge.
  const [title, setTitle] = useFormState([...about, 'title'], z.string().optional(), undefined)
  const [base, setBase] = useFormState([...about, 'base'], z.string().optional(), undefined)
  const [draft, setDraft] = useState<boolean>()
  const [reviewers, setReviewers] = useFormText(...about, 'reviewers')
  const [labels, setLabels] = useFormText(...about, 'labels')
  const [withUnpushed, setWithUnpushed] = useState(false)
  const [isUpdate] = useState(delivery.pullRequest?.state === 'open')
  const [obstacles, setObstacles] = useState<Problem[]>([])
  const failedChecks = obstacles.filter(isFailedCheck)
  const lacking = obstacles.find(branchToMerge)
  const isDenied = obstacles.some(needsFork)
  const from = lacking && branchToMerge(lacking)
  const unchecked = useSubmission()
  const open = change.tasks.filter((task) => !isCompleted(task)).length
  const usualLabel = isUpdate ? 'delivery.pr.submitUpdate' : 'delivery.pr.submitNew'

  function whyNotPropose() {
    // A warning that came after the push would be of no use.
    const isWarned = duplicates.answer !== undefined || duplicates.problems.length > 0
    if (preview && isWarned && !unchecked.isPending) return undefined
    return problems[0] ? formatMessage(problems[0].message) : t('blocked.inProgress')
  }

  async function propose({ skipChecks = false } = {}) {
    const params = {
      ...at,
      ...remotes,
      title: title?.trim() || undefined,
      base: base?.trim() || undefined,
      draft,
      reviewers: namesIn(reviewers),
      labels: namesIn(labels),
      withUnpushed,
      unfinished: open > 0,
      skipChecks,
    }
    await withConsent(at, async () => onDone(await request('pr.open', params)))
  }

  async function checkAndPropose() {
    setObstacles([])
    try {
      await propose()
    } catch (error) {
      const refusals = problemsOf(error)
      if (!refusals.every((each) => isFailedCheck(each) || branchToMerge(each) || needsFork(each)))
        throw error
      setObstacles(refusals)
    }
  }

  function choose(chosen: typeof remotes) {
    setRemotes({ ...remotes, ...chosen })
    setObstacles([])
  }

  // The checks may still be running, and the push would follow them.
  function cancel() {
    attempt(() => request('delivery.cancel', at))
    onClose()
  }

  return (
    <FormDialog
      title={t(isUpdate ? 'delivery.pr.updateTitle' : 'delivery.pr.newTitle')}
      size="wide"
      submitLabel={t(open > 0 ? 'forge.submitUnfinished' : usualLabel)}
      blocked={whyNotPropose()}
      pendingText={t('delivery.pr.pending')}
      onSubmit={checkAndPropose}
      onClose={cancel}
    >
      <ProblemAlert problems={problems} />
      <ProblemAlert problems={duplicates.answer ?? []} severity="warning" />
      {preview && (
        <>
          <p className="secondary">
            <WithCode
              text={t('delivery.pr.about', { branch: delivery.branch, remote: preview.pushRemote })}
            />{' '}
            {preview.remote !== preview.pushRemote && (
              <WithCode text={t('forge.fromFork', { remote: preview.remote })} />
            )}{' '}
            {open > 0 && <strong>{t('forge.unfinished', { count: open })}</strong>}
          </p>
          <VerdictList change={change} />
          <Field
            label={t('delivery.pr.title')}
            value={title ?? preview.title}
            onChange={setTitle}
            autoFocus
          />
          <div className="proposal-fields">
            <Field
              label={t('delivery.pr.base')}
              value={base ?? preview.base ?? ''}
              onChange={setBase}
            />
            <Field
              label={t('delivery.pr.reviewers')}
              placeholder={t('delivery.pr.commas')}
              value={reviewers}
              onChange={setReviewers}
            />
            <Field
              label={t('delivery.pr.labels')}
              placeholder={t('delivery.pr.commas')}
              value={labels}
              onChange={setLabels}
            />
          </div>
          {!isUpdate && preview.remotes.length > 1 && (
            <div className="proposal-fields">
              {(['remote', 'pushRemote'] as const).map((role) => (
                <Select
                  key={role}
                  label={t(`forge.${role}`)}
                  options={preview.remotes.map((name) => ({ id: name, label: name }))}
                  chosen={remotes[role] ?? preview[role]}
                  onChange={(name) => choose({ [role]: name })}
                />
              ))}
            </div>
          )}
          {!isUpdate && (
            <Switch
              label={t('delivery.pr.draft')}
              isOn={draft ?? preview.isDraft}
              onChange={setDraft}
            />
          )}
          {preview.unpushed > 0 && (
            <Switch
              label={t('delivery.pr.unpushed', { count: preview.unpushed })}
              isOn={withUnpushed}
              onChange={setWithUnpushed}
            />
          )}
          {obstacles.length === 0 && (
            <section className="body-preview" aria-label={t('delivery.pr.body')} tabIndex={0}>
              <Markdown text={preview.body} />
            </section>
          )}
        </>
      )}
      {failedChecks.map((problem) => (
        <FailedLanding key={problem.file} at={at} problem={problem} />
      ))}
      {isDenied && (
        <AddFork
          at={at}
          remote={preview?.remote}
          onAdded={(pushRemote) => choose({ pushRemote })}
        />
      )}
      {lacking && from && (
        <>
          <ProblemAlert problems={[{ code: lacking.code, message: lacking.message }]} />
          <div className="button-row">
            <Button label={t('delivery.sync', { base: from })} onPress={() => onSync(from)} />
          </div>
        </>
      )}
      {failedChecks.length > 0 && (
        <div className="button-row">
          <Button
            label={t('forge.withoutChecks')}
            hint={t('forge.withoutChecksHint')}
            blocked={whyNotPropose()}
            onPress={() => unchecked.submit(() => propose({ skipChecks: true }))}
          />
        </div>
      )}
      <ProblemAlert problems={unchecked.problems} />
    </FormDialog>
  )
}
