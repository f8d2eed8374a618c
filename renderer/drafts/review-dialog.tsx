import { useTranslation } from 'react-i18next'
import { z } from 'zod'
import type { Draft } from '#contract/workflow'
import { request } from '../bridge/client'
import { closeDialog, openDialog } from '../dialogs/dialog-store'
import type { ChangeRef } from '../projects/project'
import { Button } from '../ui/button'
import { Dialog } from '../ui/dialog'
import { Field } from '../ui/forms/field'
import { ProblemAlert } from '../ui/problem-list'
import { useFormState } from '../ui/forms/use-form-state'
import { useQuery } from '../ui/use-query'
import { useSubmission } from '../ui/forms/use-submission'
import { approveDraft, startDraft } from './draft-actions'
import { DraftFiles } from './draft-files'

export function ReviewDialog({ at, draft: { stage, state } }: { at: ChangeRef; draft: Draft }) {
  const { t } = useTranslation()
  const files = useQuery(() => request('draft.read', at), state)
  const findings = useQuery(() => request('draft.check', at), state).answer
  const { isPending, problems, submit } = useSubmission()
  const [note, setNote] = useFormState(
    ['revise', at.project, at.change],
    z.string().nullable(),
    null,
  )
  const busy = isPending || !files.answer ? t('blocked.inProgress') : undefined

  async function revise(text: string) {
    if (await startDraft(at, stage, text)) closeDialog()
  }

  const deciding = (
    <>
      <div className="footer-start">
        <Button
          label={t('draft.discard')}
          onPress={() => openDialog({ kind: 'discardDraft', at })}
        />
      </div>
      <Button label={t('common.close')} onPress={closeDialog} />
      <Button label={t('draft.revise')} onPress={() => setNote('')} />
      <Button
        label={t('draft.approve')}
        variant="primary"
        blocked={busy}
        onPress={() => submit(() => approveDraft(at, stage))}
      />
    </>
  )
  const revising = note !== null && (
    <>
      <Button label={t('common.cancel')} onPress={() => setNote(null)} />
      <Button
        label={t('draft.send')}
        variant="primary"
        blocked={note.trim() === '' ? t('draft.noteNeeded') : busy}
        onPress={() => submit(() => revise(note))}
      />
    </>
  )
  const title = t('draft.reviewTitle', { draft: t(`draft.title.${stage}`), change: at.change })

  return (
    <Dialog title={title} size="full" actions={revising || deciding} onClose={closeDialog}>
      <p className="secondary">{t('draft.about')}</p>
      {findings && problems.length === 0 && (
        <div className="draft-findings">
          <ProblemAlert problems={findings.problems} />
          <ProblemAlert problems={findings.warnings} severity="warning" />
        </div>
      )}
      {files.answer && <DraftFiles files={files.answer} />}
      {note !== null && (
        <Field label={t('draft.note')} rows={3} value={note} onChange={setNote} autoFocus />
      )}
      <ProblemAlert problems={[...files.problems, ...problems]} />
    </Dialog>
  )
}
