export const doctor = {
  'doctor.loggedIn': 'Logged in.',
  'doctor.loginUnknown': 'Installed. Only its first request can tell whether it is logged in.',
  'doctor.loggedOut': 'It is not logged in.',
  'doctor.notOnPath': 'It is not on the PATH.',
  'doctor.optionalAgent': '{{fault}} Only a role or a task that names it needs it.',
  'doctor.tooOld': 'It is too old.',
  'doctor.noIdentity': 'It does not know who you are.',
  'doctor.identity': 'Commits as {{identity}}.',
  'doctor.noGh': 'It is not on the PATH. Only pull requests need it.',
  'doctor.noGh.remedy': 'Install it from https://cli.github.com.',
  'doctor.ghLoggedOut':
    'It is not logged in, or cannot reach its host. Only pull requests need it.',
  'doctor.ghLoggedOut.remedy': 'Run `gh auth login`.',
} as const
