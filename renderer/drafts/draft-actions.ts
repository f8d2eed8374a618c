import { t } from 'i18next'
import type { DraftStage } from '#contract/workflow'
import { request } from '../bridge/client'
import { withConsent } from '../consent/consent-flow'
import { closeDialog, openDialog } from '../dialogs/dialog-store'
import { showProject, showView } from '../projects/navigation'
import type { ChangeRef } from '../projects/project'
import { getProject } from '../projects/project-store'
import { findDraftTerminal } from '../projects/selection'
import { select } from '../projects/selection-store'
import { closeTerminal } from '../terminals/terminal-actions'
import { focusTerminal } from '../terminals/terminal-store'

/** False if the user withheld consent. */
export async function startDraft(at: ChangeRef, stage: DraftStage, note = ''): Promise<boolean> {
  const hasStarted = await withConsent(at, () => request('draft.start', { ...at, stage, note }))
  // With no tab chosen, the draft's own is shown as soon as it exists.
  if (hasStarted) select(at.project, { task: null, terminal: undefined })
  return hasStarted
}

function draftTabOf({ project, change }: ChangeRef): string | undefined {
  const view = getProject(project)?.view
  return view && findDraftTerminal(view, change)?.id
}

export function goToDraft({ project, change }: ChangeRef): void {
  const terminal = draftTabOf({ project, change })
  showProject(project)
  select(project, { change, task: null, terminal, page: null })
  focusTerminal(terminal ?? null)
}

export async function approveDraft(at: ChangeRef, stage: DraftStage): Promise<void> {
  const { files } = await request('draft.approve', at)
  showView(at, ({ specify: 'documents', clarify: 'questions', plan: 'board' } as const)[stage])

  // The warnings were on show before the approval.
  if (files.some(({ outcome }) => outcome === 'kept'))
    openDialog({ kind: 'written', title: t('draft.approved'), files, warnings: [] })
  else closeDialog()
  closeDraftTab(at)
}

export async function discardDraft(at: ChangeRef): Promise<void> {
  await request('draft.discard', at)
  closeDialog()
  closeDraftTab(at)
}

function closeDraftTab(at: ChangeRef): void {
  const terminal = draftTabOf(at)
  if (terminal) closeTerminal(at.project, terminal)
}
