import path from 'node:path'

export type Language = 'javascript' | 'typescript' | 'tsx' | 'python' | 'go' | 'rust'

const BY_ENDING = new Map<string, Language>([
  ['.js', 'javascript'],
  ['.mjs', 'javascript'],
  ['.cjs', 'javascript'],
  ['.jsx', 'javascript'],
  ['.ts', 'typescript'],
  ['.mts', 'typescript'],
  ['.cts', 'typescript'],
  ['.tsx', 'tsx'],
  ['.py', 'python'],
  ['.go', 'go'],
  ['.rs', 'rust'],
])

export function languageOf(file: string): Language | undefined {
  return BY_ENDING.get(path.extname(file))
}

export function isParsed(file: string): boolean {
  return languageOf(file) !== undefined
}
