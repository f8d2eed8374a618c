export const agents = {
  'roles.skipped': 'Skipped. {{reason}}',
} as const
