export const changeFiles = {
  'change.nameIsId': "{{name}} would be read as a change's id.",
  'deleted.gone': 'It is no longer in the trash.',
  'deleted.leadsOut': 'This is behind a link that leads out of .cc-spec/, so nothing was moved.',
  'deleted.leadsOut.remedy': 'Replace the link with a folder.',
  'delta.exists': '{{change}} has a delta for {{spec}} already.',
  'delta.exists.remedy': 'Add your requirements to that one.',
  'delta.noneFor': '{{change}} has no delta for {{spec}}.',
  'delta.badName': '{{name}} cannot name a spec: {{reason}}.',
  'delta.tooDeep': 'it is too many folders deep',
  'edit.descriptionChanged':
    'The same lines of the description of {{task}} were edited elsewhere meanwhile.',
  'edit.descriptionChanged.remedy': 'Save again to replace that edit with yours.',
  'edit.onlyWave': 'Wave {{wave}} has every task, so there is no other for them to join.',
  'edit.onlyWave.remedy': 'Delete the tasks that you do not want, or the whole change.',
  'delta.badName.remedy': '{{rule}} A slash puts it in a folder.',
} as const
