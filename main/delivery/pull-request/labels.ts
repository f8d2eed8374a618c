/** The first kind whose words appear wins. */
const KINDS = [
  { label: 'bug', words: /\b(fix(es|ed|ing)?|bugs?|crash(es)?|regression)\b|修复|错误/i },
  { label: 'documentation', words: /\b(docs?|document(ation)?|readme)\b|文档/i },
  { label: 'refactor', words: /\brefactor(ing)?\b|重构/i },
  { label: 'test', words: /\btests?\b|测试/i },
]

/** The label that a title suggests, spelled as the repository has it. Undefined if it has none such. */
export function guessLabel(title: string, existing: string[]): string | undefined {
  const label = KINDS.find(({ words }) => words.test(title))?.label ?? 'enhancement'
  return existing.find((name) => name.toLowerCase() === label)
}
