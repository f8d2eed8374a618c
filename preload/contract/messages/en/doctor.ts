export const doctor = {
  'doctor.loggedIn': 'Logged in.',
  'doctor.loginUnknown': 'Installed. Only its first request can tell whether it is logged in.',
  'doctor.loggedOut': 'It is not logged in.',
  'doctor.notOnPath': 'It is not on the PATH.',
  'doctor.optionalAgent': '{{fault}} Only a role or a task that names it needs it.',
  'doctor.tooOld': 'It is too old.',
  'doctor.noIdentity': 'It does not know who you are.',
  'doctor.identity': 'Commits as {{identity}}.',
} as const
