import { t } from 'i18next'
import { Archive, Check, Columns3, Gauge, PenLine, Sparkles } from 'lucide-react'
import type { Stage } from '#contract/progress'
import type { DraftStage, Workflow } from '#contract/workflow'
import { request } from '../bridge/client'
import { withConsent } from '../consent/consent-flow'
import { closeDialog, openDialog, useDialog } from '../dialogs/dialog-store'
import { startDraft } from '../drafts/draft-actions'
import { showDocument, showView } from '../projects/navigation'
import type { ChangeRef } from '../projects/project'
import type { Control } from '../ui/button'
import { attempt } from '../ui/notice-store'

/** The actions that are available at a stage, most likely first. */
export function stageActions(at: ChangeRef, workflow: Workflow, stage: Stage): Control[] {
  // An archived change has nothing left to do but land.
  if (workflow.stages.archive === 'completed') return []
  const blocked = workflow.hasPlan ? undefined : t('stages.needsPlan')
  switch (stage) {
    case 'apply':
      return [
        { label: t('stages.showBoard'), icon: Columns3, onPress: () => showView(at, 'board') },
      ]
    case 'checklist':
      return [
        {
          label: t('stages.score'),
          icon: Gauge,
          blocked,
          onPress: () => attempt(() => scoreChange(at)),
        },
      ]
    case 'archive':
      return [
        {
          label: t('stages.archive'),
          icon: Archive,
          blocked,
          onPress: () => openDialog({ kind: 'archive', at }),
        },
      ]
    default:
      return writingActions(at, workflow, stage)
  }
}

function writingActions(at: ChangeRef, workflow: Workflow, stage: DraftStage): Control[] {
  const draft = {
    label: t('stages.draft'),
    icon: Sparkles,
    blocked: workflow.draft ? t('stages.hasDraft') : undefined,
    onPress: () => attempt(() => startDraft(at, stage)),
  }
  const byHand = {
    label: t(`stages.byHand.${stage}`),
    icon: PenLine,
    onPress: () => attempt(() => beginByHand(at, stage)),
  }
  const complete = {
    label: t(`stages.complete.${stage}`),
    icon: Check,
    onPress: () => attempt(() => completeStage(at, stage)),
  }

  if (workflow.stages[stage] !== 'in_progress') return [draft, byHand]
  if (stage === 'plan') return [complete, draft, byHand]
  return stage === 'clarify' ? [byHand, draft, complete] : [draft, byHand, complete]
}

async function beginByHand(at: ChangeRef, stage: DraftStage): Promise<void> {
  const { files, warnings } = await request('stage.begin', { ...at, stage })
  const [first] = files
  if (stage === 'clarify') showQuestions(at)
  else if (first) showDocument(at, first.path, { isEditing: true })
  if (warnings.length > 0)
    openDialog({ kind: 'written', title: t(`stages.name.${stage}`), files, warnings })
}

function showQuestions(at: ChangeRef): void {
  showView(at, 'questions')
  requestAnimationFrame(() => document.querySelector<HTMLElement>('.answer textarea')?.focus())
}

async function completeStage(at: ChangeRef, stage: DraftStage): Promise<void> {
  await request('stage.complete', { ...at, stage })
  if (stage === 'plan') showView(at, 'board')
}

/** It may have to run the checks, so a dialog says so at once. One that the user has closed stays closed. */
async function scoreChange(at: ChangeRef): Promise<void> {
  const waiting = { kind: 'score', at, score: null } as const
  const isWaiting = () => useDialog.getState().shown === waiting
  await withConsent(at, async () => {
    openDialog(waiting)
    const score = await request('change.score', at).catch((error: unknown) => {
      if (isWaiting()) closeDialog()
      throw error
    })
    if (isWaiting()) openDialog({ ...waiting, score })
  })
}

/** The stage that `next` belongs to. */
export function currentStage({ next, draft }: Workflow): Stage {
  if (next === 'await_draft' || next === 'review_draft') return draft?.stage ?? 'plan'
  if (next === 'land') return 'archive'
  return next === 'finish_plan' ? 'plan' : next
}
