import { msg } from '#contract/message'
import { inEnglish } from '#contract/messages/render'
import type { Dimension } from '#contract/score'
import type { ScoringConfig } from '../specs/config'
import { vocabulary } from '../specs/plan/markdown/inline'
import type { Item } from '../specs/plan/model'
import { findVerify } from '../specs/plan/verify'
import { escapeRegExp } from '../system/text'

/** In English, for agents. */
export function dimensionName(dimension: Dimension): string {
  return inEnglish(msg(`dimension.${dimension}`))
}

/** Functionality's keywords are the most general, so they come last: "Implement the tests". */
const SEARCH_ORDER: Dimension[] = [
  'test_coverage',
  'documentation',
  'code_quality',
  'functionality',
]

/** Whole names, not keywords: "Documents to read" is no dimension's heading. */
const dimensionNamed = vocabulary<Dimension>({
  functionality: [
    ...['functionality', 'functional', 'functionalcompleteness', 'feature', 'features'],
    ...['功能', '功能完整性', '功能实现'],
  ],
  code_quality: ['codequality', 'quality', '质量', '代码质量'],
  test_coverage: [
    ...['testcoverage', 'test', 'tests', 'testing', 'coverage', 'unittests', 'integrationtests'],
    ...['测试', '测试覆盖', '测试覆盖率', '单元测试', '集成测试'],
  ],
  documentation: ['documentation', 'documentationsync', 'doc', 'docs', '文档', '文档同步'],
})

/** Words that a keyword abbreviates, which no rule of endings would find. */
const LONG_FORMS = new Map([['doc', ['document', 'docstring']]])

const LETTER = '\\p{Script=Latin}'
const patterns = new WeakMap<string[], RegExp | null>()

export function dimensionOf(
  item: Pick<Item, 'text' | 'heading'>,
  scoring: ScoringConfig,
): Dimension {
  const headed = item.heading === null ? undefined : dimensionNamed(item.heading)
  if (headed) return headed
  const claim = fold(findVerify(item.text)?.claim ?? item.text)
  const matches = (dimension: Dimension): boolean =>
    patternFor(scoring.dimensions[dimension].keywords)?.test(claim) ?? false
  return SEARCH_ORDER.find(matches) ?? 'functionality'
}

function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase()
}

function patternFor(keywords: string[]): RegExp | null {
  let pattern = patterns.get(keywords)
  if (pattern === undefined) {
    const sources = keywords
      .map((keyword) => fold(keyword).trim())
      .filter((keyword) => keyword !== '')
      .flatMap((keyword) => [keyword, ...(LONG_FORMS.get(keyword) ?? [])])
      .map(keywordSource)
    pattern = sources.length > 0 ? new RegExp(sources.join('|'), 'u') : null
    patterns.set(keywords, pattern)
  }
  return pattern
}

/** Latin letters must start and end a word. Chinese has no spaces, so it matches anywhere. */
function keywordSource(keyword: string): string {
  const start = new RegExp(`^${LETTER}`, 'u').test(keyword) ? `(?<!${LETTER})` : ''
  if (!new RegExp(`${LETTER}$`, 'u').test(keyword)) return start + escapeRegExp(keyword)
  return `${start}(?:${formsOf(keyword).map(escapeRegExp).join('|')})(?!${LETTER})`
}

function formsOf(word: string): string[] {
  const stems = [word.replace(/e$/, '')]
  if (/[^aeiou][aeiou][bdglmnprt]$/.test(word)) stems.push(word + word.slice(-1))
  const endings = ['ed', 'ing', 'ings', 'er', 'ers', 'ation', 'ations']
  const forms = [word, `${word}s`, `${word}es`]
  if (/[^aeiou]y$/.test(word)) forms.push(`${word.slice(0, -1)}ies`, `${word.slice(0, -1)}ied`)
  return [...forms, ...stems.flatMap((stem) => endings.map((ending) => stem + ending))]
}
