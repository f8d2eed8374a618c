import { useEffect } from 'react'
import { withSides, type ChangeView } from '#contract/project'
import { ComposerDialog } from '../agents/composer'
import { Palette } from '../commands/palette'
import { ShortcutSheet } from '../commands/shortcut-sheet'
import { DoctorDialog } from '../doctor/doctor'
import { DeltaDialog } from '../documents/delta-dialog'
import { DiscardDialog } from '../drafts/discard-dialog'
import { ReviewDialog } from '../drafts/review-dialog'
import { AddTaskDialog } from '../editing/add-task-dialog'
import { EditTaskDialog } from '../editing/edit-task-dialog'
import { SplitTaskDialog } from '../editing/split-task-dialog'
import { BacklogsDialog } from '../import/found-backlogs'
import { ImportChoicesDialog } from '../import/import-choices-dialog'
import { ImportFailedDialog } from '../import/import-failed-dialog'
import { useProjects } from '../projects/project-store'
import { LandedDialog } from '../review/landed-dialog'
import { HandOverDialog } from '../roles/hand-over-dialog'
import { DecisionDialog } from '../scoring/decision-dialog'
import { SetupDialog } from '../setup/setup-dialog'
import { TrashDialog } from '../undo/trash-dialog'
import { ArchiveDialog } from '../workflow/archive-dialog'
import { NewChangeDialog } from '../workflow/new-change-dialog'
import { RenameDialog } from '../workflow/rename-dialog'
import { ScoreDialog, ScoringDialog } from '../workflow/score-dialog'
import { closeDialog, useDialog, type ChangeDialog, type TaskDialog } from './dialog-store'
import { OutcomeDialog } from './outcome-dialog'
import { WrittenDialog } from './written-dialog'
import { ComparisonDialog } from '../second-opinions/comparison-dialog'
import { SealedFilesDialog } from '../second-opinions/sealed-files-dialog'
import { TryAgainDialog } from '../second-opinions/try-again'

export function DialogHost() {
  const shown = useDialog((state) => state.shown)
  if (!shown) return null

  switch (shown.kind) {
    case 'newChange':
      return <NewChangeDialog project={shown.project} />
    case 'newAgent':
      return <ComposerDialog project={shown.project} />
    case 'palette':
      return <Palette opener={shown.opener} />
    case 'shortcuts':
      return <ShortcutSheet />
    case 'doctor':
      return <DoctorDialog />
    case 'setup':
      return <SetupDialog project={shown.project} />
    case 'importFailed':
      return <ImportFailedDialog {...shown} />
    case 'importChoices':
      return <ImportChoicesDialog {...shown} />
    case 'backlogs':
      return <BacklogsDialog project={shown.project} />
    case 'trash':
      return <TrashDialog {...shown} />
    case 'landed':
      return <LandedDialog landed={shown.landed} />
    case 'written':
      return <WrittenDialog {...shown} />
    case 'outcome':
      return <OutcomeDialog {...shown} />
    default:
      return <AboutChange shown={shown} />
  }
}

function AboutChange({ shown }: { shown: ChangeDialog }) {
  const { at } = shown
  const change = useProjects((state) => state.loaded[at.project]?.changes.get(at.change))
  if (!change) return <Gone shown={shown} />
  const { draft } = change.workflow

  switch (shown.kind) {
    case 'reviewDraft':
      return draft ? <ReviewDialog at={at} draft={draft} /> : <Gone shown={shown} />
    case 'discardDraft':
      return <DiscardDialog at={at} />
    case 'archive':
      return <ArchiveDialog at={at} change={change} />
    case 'renameChange':
      return <RenameDialog at={at} />
    case 'delta':
      return <DeltaDialog at={at} from={shown.from} />
    case 'score':
      return shown.score ? <ScoreDialog at={at} score={shown.score} /> : <ScoringDialog at={at} />
    case 'addTask':
      return <AddTaskDialog at={at} change={change} wave={shown.wave} />
    default:
      return <AboutTask shown={shown} change={change} />
  }
}

function AboutTask({ shown, change }: { shown: TaskDialog; change: ChangeView }) {
  const { kind, at } = shown
  const task = withSides(change).find(({ id }) => id === at.task)
  if (!task) return <Gone shown={shown} />
  if (kind === 'editTask') return <EditTaskDialog at={at} change={change} task={task} />
  if (kind === 'splitTask') return <SplitTaskDialog at={at} task={task} />
  if (kind === 'handOver') return <HandOverDialog at={at} task={task} />
  if (kind === 'compare') return <ComparisonDialog at={at} change={change} task={task} />
  if (kind === 'tryAgain') return <TryAgainDialog at={at} task={task} />
  if (kind === 'sealedFiles') return <SealedFilesDialog at={at} task={task} />

  const decision = kind === 'rework' && task.worktree === null ? 'sendBack' : kind
  return <DecisionDialog at={at} decision={decision} onClose={closeDialog} />
}

/**
 * Closes a dialog whose subject was deleted, so that it cannot reopen for a later one of the same
 * name.
 */
function Gone({ shown }: { shown: ChangeDialog }) {
  useEffect(() => {
    if (useDialog.getState().shown === shown) closeDialog()
  }, [shown])
  return null
}
