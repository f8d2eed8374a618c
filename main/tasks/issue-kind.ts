/** An issue is of the first of these kinds that one of its labels names. Each `type` is that of a conventional commit. */
const KINDS = [
  { type: 'fix', words: /(?<!not an? )\b(bugs?|bugfix|defect|regression|crash)\b|缺陷|错误/i },
  { type: 'feat', words: /\b(enhancement|feature|feat)\b|新功能|功能请求/i },
  { type: 'docs', words: /(?<!needs\W)\b(docs?|documentation)\b|文档/i },
  { type: 'refactor', words: /\brefactor(ing)?\b|重构/i },
] as const
/** The first lines of an issue's code block. The rest is matched too, since anyone may have written such lines there. */
const ISSUE_BLOCK = /^(`{3,})\r?\n(?:Title: .*\r?\n(?:By: .*\r?\n)?Labels: (.*))?[^]*?^\1$/gm

export interface IssueKind {
  type: (typeof KINDS)[number]['type']
  /** The label that says so, such as `kind/bug`. */
  label: string
}

/** The kind of work that these quoted issues ask for, if their labels name one and agree. */
export function kindOf(quotations: string): IssueKind | undefined {
  const kinds = [...quotations.matchAll(ISSUE_BLOCK)].flatMap(([, , list = '']) =>
    KINDS.flatMap(({ type, words }) =>
      list.split(', ').flatMap((label) => (words.test(label) ? { type, label } : [])),
    ).slice(0, 1),
  )
  return kinds.every(({ type }) => type === kinds[0]?.type) ? kinds[0] : undefined
}

export function kindOfIssues(issues: { quotation: string }[]): IssueKind | undefined {
  return kindOf(issues.map(({ quotation }) => quotation).join('\n'))
}
