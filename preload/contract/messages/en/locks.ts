export const locks = {
  'lock.unknownTime': 'an unknown time',
  'lock.someoneElse': 'someone else',
  'lock.holder': '{{agent}} on {{host}}',
} as const
