export const doctor = {
  'doctor.loggedIn': 'Logged in.',
  'doctor.loginUnknown': 'Installed. Only its first request can tell whether it is logged in.',
  'doctor.loggedOut': 'It is not logged in.',
  'doctor.notOnPath': 'It is not on the PATH.',
  'doctor.optionalAgent': '{{fault}} Only a role or a task that names it needs it.',
  'doctor.tooOld': 'It is too old.',
  'doctor.noIdentity': 'It does not know who you are.',
  'doctor.identity': 'Commits as {{identity}}.',
  'doctor.noTerminal': 'A program could not be run in a terminal: {{why}}',
  'doctor.noTerminal.remedy':
    'Close terminals that you do not need. If that does not help, install Wavedeck again.',
  'terminal.libraryMissing': 'The terminal library, node-pty, is not installed.',
  'terminal.libraryMissing.remedy': 'Install Wavedeck again.',
  'terminal.libraryBroken': 'The terminal library, node-pty, cannot be loaded: {{why}}',
  'terminal.libraryBroken.remedy':
    'Install Wavedeck again. If the library has no binary for this system, compile one with `npx node-gyp rebuild` in {{folder}}.',
} as const
