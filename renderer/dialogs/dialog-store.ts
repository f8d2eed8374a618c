import { create } from 'zustand'
import type { Outcome } from '#contract/app'
import type { Message } from '#contract/message'
import type { Problem } from '#contract/problem'
import type { Result } from '#contract/requests'
import type { ChangeScore } from '#contract/score'
import type { FileReport } from '#contract/workflow'
import type { ChangeRef, TaskRef } from '../projects/project'

/** What a request wrote. */
export interface Written {
  title: string
  about?: string
  files: FileReport[]
  warnings: Problem[]
  guesses?: Message[]
}

/** A file that was chosen or dropped, or a path in the project. */
export type Importable = File | string

export interface TaskDialog {
  kind:
    | 'editTask'
    | 'splitTask'
    | 'rework'
    | 'accept'
    | 'overrule'
    | 'handOver'
    | 'compare'
    | 'tryAgain'
    | 'sealedFiles'
  at: TaskRef
}

export type ChangeDialog =
  | { kind: 'reviewDraft' | 'discardDraft' | 'archive' | 'renameChange'; at: ChangeRef }
  | { kind: 'delta'; at: ChangeRef; from?: string }
  | { kind: 'score'; at: ChangeRef; score: ChangeScore | null }
  | { kind: 'addTask'; at: ChangeRef; wave: number }
  | TaskDialog

export type ShownDialog =
  | ChangeDialog
  | { kind: 'newChange' | 'newAgent' | 'setup' | 'backlogs'; project: string }
  | { kind: 'doctor' | 'shortcuts' }
  | { kind: 'palette'; opener: Element | null }
  | { kind: 'importFailed'; project: string; file: Importable; problems: Problem[] }
  | { kind: 'importChoices'; project: string; file: Importable; preview: Result<'import.preview'> }
  | { kind: 'trash'; at: TaskRef; url: string }
  | { kind: 'landed'; landed: Result<'delivery.land'> }
  | ({ kind: 'written' } & Written)
  | ({ kind: 'outcome' } & Outcome)

/** These dialogs live above the panes, so that they outlast the card or menu that opened them. */
export const useDialog = create<{ shown: ShownDialog | null }>(() => ({ shown: null }))

export function openDialog(shown: ShownDialog): void {
  useDialog.setState({ shown })
}

export function closeDialog(): void {
  useDialog.setState({ shown: null })
}
