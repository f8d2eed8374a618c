export const system = {
  'disk.full': 'The disk is full.',
  'disk.full.remedy': 'Free some space. No work is lost.',
  'disk.notAllowed': 'Wavedeck is not allowed to use this.',
  'disk.notAllowed.remedy': 'Give your user access to it, and to its folder.',
  'disk.readOnly': 'This is on a read-only disk.',
  'disk.readOnly.remedy': 'Make it writable. No work is lost.',
  'state.tooNew': 'This state file comes from a newer Wavedeck.',
  'state.tooNew.remedy': 'Update Wavedeck.',
  'state.damaged': 'This state file is damaged, and has no sound backup.',
  'state.damaged.remedy': 'Move the file away. Branches and worktrees are not affected.',
  'state.backup': 'its backup',
  'state.recovered': 'This state file was damaged, and has been recovered from {{source}}.',
  'state.recovered.remedy': 'The damaged one is kept as {{copy}}.',
  'program.unsafeBatchArgument':
    'A batch file cannot be given a quote, a percent sign or a line break safely.',
  'program.unsafeBatchArgument.remedy':
    'Install the program as an .exe, or name the program that this file runs.',
  'shell.noPath.remedy':
    'Look for what waits or fails in its start-up files. They can skip it when WAVEDECK_READING_PATH is set.',
  'shell.timedOut': 'did not start within {{duration}}',
  'shell.notStarted': 'could not be started',
  'exit.code': 'exit code {{code}}',
  'exit.signal': 'signal {{signal}}',
  'terminal.closed': 'That terminal is closed.',
  'project.movedWhileOpen':
    'This repository has moved from {{from}}, where Wavedeck still has it open.',
  'project.movedWhileOpen.remedy':
    'Close it in the window, or end the command that uses it, and try again. No work is lost.',
  'project.moved':
    'This repository has moved from {{from}}. Its agents and worktrees have been brought along.',
  'state.fromName': 'its name',
  'state.fromGit': 'Git. Its rounds and reviews are lost, and its work is not',
  'state.fromWorktree': 'Git and its worktree',
  'shell.noPath':
    'Your login shell, {{shell}}, {{why}}, so the tools and variables that only it sets up will be missing.',
  'shell.endedEarly': 'ended before it gave its environment',
} as const
