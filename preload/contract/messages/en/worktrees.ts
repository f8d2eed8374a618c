export const worktrees = {
  'worktree.notYet': '{{task}} has no worktree yet.',
  'worktree.notYet.remedy': 'Run it first.',
  'worktree.gone': 'The worktree {{folder}} is gone.',
  'worktree.gone.remedy': 'Spawn a new agent with `--branch {{branch}}`.',
  'worktree.committedCopy':
    '{{id}} has committed a file that was copied into its worktree, and may be a secret.',
  'worktree.committedCopy.remedy':
    'Run `wavedeck continue {{id}}`. Its next gate takes the file out of those commits.',
  'worktree.notAFolder': 'This is not a folder.',
  'worktree.notAFolder.remedy': 'Rename it: Wavedeck keeps the task file in a folder of that name.',
  'worktree.setupTimedOut': 'Set-up (`{{command}}`) timed out after {{duration}}: {{output}}',
  'worktree.setupFailed': 'Set-up (`{{command}}`) failed with {{exit}}: {{output}}',
  'snapshot.unknown': '{{task}} has no snapshot {{id}}.',
  'snapshot.unknown.remedy': 'Run `wavedeck rewind` without a number to list them.',
  'worktree.none': '{{id}} has no worktree.',
  'snapshot.beforeRewind': 'Before the rewind to snapshot {{id}}',
  'snapshot.beforePutBack': 'Before {{names}} was put back',
  'worktree.nothingToCopy':
    'worktree.copy names {{entry}}, which is not in your checkout, so it has no effect.',
  'worktree.nothingToCopy.remedy':
    'Give the path of a file or folder. Patterns go in .worktreeinclude.',
  'snapshot.beforeReturn': 'Before its work was brought back from {{from}}',
} as const
