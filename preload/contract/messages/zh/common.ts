export const common = {
  'list.joined': '{{items}}',
  'separator.names': '、',
  'separator.clauses': '；',
  'separator.sentences': '',
  'separator.lines': '\n',
  'problem.at': '{{place}}：{{message}}',
} as const
