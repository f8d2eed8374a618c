export const agents = {
  'roles.skipped': '已跳过。{{reason}}',
} as const
