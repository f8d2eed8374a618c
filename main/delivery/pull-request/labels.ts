import type { IssueKind } from '../../tasks/issue-kind'

/** The first kind whose words appear wins. */
const KINDS = [
  { label: 'bug', words: /\b(fix(es|ed|ing)?|bugs?|crash(es)?|regression)\b|修复|错误/i },
  { label: 'documentation', words: /\b(docs?|document(ation)?|readme)\b|文档/i },
  { label: 'refactor', words: /\brefactor(ing)?\b|重构/i },
  { label: 'test', words: /\btests?\b|测试/i },
]

const USUAL = { fix: 'bug', feat: 'enhancement', docs: 'documentation', refactor: 'refactor' }

/** The label that its issues, or else its title, suggest, spelled as the repository has it. Undefined if it has none such. */
export function guessLabel(
  title: string,
  existing: string[],
  kind?: IssueKind,
): string | undefined {
  const labels = kind
    ? [kind.label.toLowerCase(), USUAL[kind.type]]
    : [KINDS.find(({ words }) => words.test(title))?.label ?? 'enhancement']
  return labels.flatMap((label) => existing.filter((name) => name.toLowerCase() === label))[0]
}
