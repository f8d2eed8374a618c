export const locks = {
  'lock.unknownTime': '未知时间',
  'lock.someoneElse': '别人',
  'lock.holder': '{{host}} 上的 {{agent}}',
} as const
