import { useTranslation } from 'react-i18next'
import { PLAN_TOOL, type Dialog, type DialogAnswer as Answer } from '#contract/dialog'
import { request } from '../bridge/client'
import { withConsent } from '../consent/consent-flow'
import type { TaskRef } from '../projects/project'
import { ProblemAlert } from '../ui/problem-list'
import { useSubmission } from '../ui/forms/use-submission'
import { holdNextAnswer, useJustAnswered } from './double-click'
import { PermissionForm } from './permission-form'
import { PlanForm } from './plan-form'
import { QuestionForm } from './question-form'
import './inbox.css'

/** Answers what an agent shows in its terminal, without going there. */
export function DialogAnswer({ at, dialog }: { at: TaskRef; dialog: Dialog }) {
  const { t } = useTranslation()
  const { isPending, problems, submit } = useSubmission()
  const isHeld = useJustAnswered()
  const form = {
    blocked: isPending || isHeld ? t('blocked.inProgress') : undefined,
    onAnswer: (answer: Answer) => {
      holdNextAnswer()
      submit(() =>
        withConsent(at, () => request('task.answer', { ...at, dialog: dialog.id, answer })),
      )
    },
  }

  return (
    <div className="dialog-answer">
      {dialog.kind !== 'permission' ? (
        <QuestionForm dialog={dialog} {...form} />
      ) : dialog.tool === PLAN_TOOL ? (
        <PlanForm dialog={dialog} {...form} />
      ) : (
        <PermissionForm dialog={dialog} {...form} />
      )}
      <ProblemAlert problems={problems} />
    </div>
  )
}
