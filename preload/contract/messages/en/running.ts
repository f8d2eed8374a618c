export const running = {
  'run.notMerged': 'Could not be merged: {{why}}. Rework it, so that its agent mends that',
  'run.needsConsent': 'This project wants to run commands that you have not approved.',
  'run.changeRunning': '{{change}} is running.',
  'run.stopFirst': 'Stop it first.',
  'run.stopOrWait': 'Stop it first, or wait for it to end.',
  'run.stopToApprove': 'Stop it, or let it end, and then approve the plan.',
  'run.stopToArchive': 'Let it end, or stop it.',
  'task.alreadyUnderWay': '{{task}} is already under way.',
  'task.alreadyCompleted': '{{task}} is already completed.',
  'task.awaits': '{{task}} depends on {{awaited}}, which is not merged.',
  'task.awaits.remedy': 'Run {{awaited}} first.',
  'task.notQueued': '{{task}} is not queued.',
  'task.notInChange': 'The change "{{change}}" has no task "{{id}}".',
  'task.notInChange.remedy': 'Run `wavedeck list tasks -c {{change}}` to see its tasks.',
  'task.marked.failed': 'Marked as failed in the plan',
  'task.marked.timeout': 'Marked as timeout in the plan',
  'assignment.noAgent': 'There is no agent {{name}}.',
  'assignment.unknownAgent':
    '{{id}} names the agent {{name}}, which Wavedeck does not know, so the executor runs it.',
  'assignment.unknownAgent.remedy': 'Name one of {{names}}, or define it under agents.custom.',
  'merge.checkedOut':
    '{{name}} is checked out in {{checkedOutIn}}, and merging into it would change your files.',
  'merge.checkedOut.remedy':
    'Switch to another branch, or stay on its code with `git switch --detach`.',
  'merge.pruned':
    '{{branch}} was deleted, Git has pruned its merges, and your branch lacks the work of {{id}}.',
  'merge.pruned.remedy':
    'Mark {{id}} as pending to merge it again. Its work is in commit {{commit}}.',
  'merge.branchDeleted': 'The branch {{branch}} was deleted during the run.',
  'merge.branchDeleted.remedy': 'Restore it, or run again to start it anew.',
} as const
