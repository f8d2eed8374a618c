import type { MessageKey } from '#contract/messages/keys'
import type { CommandId } from './registry'

type Advice = 'updateFirst' | 'followUp' | 'taskList' | 'unfinished' | 'unpushed'
type Remedy = { command?: CommandId; advice?: Advice } | null

/**
 * The engine's remedies that name a command to type or a step to take, each with the window's command that does the
 * same, or with advice in the window's terms. Null leaves the remedy out.
 */
export const REMEDIES: Partial<Record<string, Remedy>> = {
  'agent.customReviewer.remedy': { command: 'settings' },
  'archive.fellShort.remedy': { command: 'scoreChange' },
  'archive.notLanded.remedy': { command: 'land' },
  'change.create': { command: 'newChange' },
  'change.unknownId.remedy': null,
  'config.seeKeys': { command: 'settings' },
  'delivery.applyFirst': { command: 'runChange' },
  'delivery.restoreAgent': { command: 'trash' },
  'delivery.uncommitted.remedy': { advice: 'followUp' },
  'import.giveTaskList': { advice: 'taskList' },
  'issue.elsewhere': { command: 'settings' },
  'land.checkFailed.remedy': { advice: 'updateFirst' },
  'land.conflicts.remedy': { advice: 'updateFirst' },
  'land.unfinished.remedy': { advice: 'unfinished' },
  'notify.commandFailed.remedy': { command: 'settings' },
  'notify.unset.remedy': { command: 'settings' },
  'pr.pushFirst': { advice: 'unpushed' },
  'review.noComment.remedy': null,
  'review.notInDiff.remedy': null,
  'setup.commandsLeftAlone.remedy': { command: 'setUp' },
  'setup.notDone.remedy': { command: 'setUp' },
  'snapshot.unknown.remedy': null,
  'spawn.noEarlier.remedy': null,
  'steer.allPaused.remedy': { command: 'resumeAll' },
  'steer.runPaused.remedy': { command: 'runChange' },
  'task.notInChange.remedy': null,
  'trash.absent.remedy': null,
  'worktree.committedCopy.remedy': { advice: 'followUp' },
} satisfies Partial<Record<MessageKey, Remedy>>
