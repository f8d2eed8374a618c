import { labelKey } from '../plan/markdown/inline'

const NUMERALS = '零一二三四五六七八九'
const NUMBER = String.raw`(\d{1,3}(?:\.\d{1,3})*[a-z]?|[IVX]{1,5}|[A-Z]\d?|[${NUMERALS}十]{1,3})(?![A-Za-z\d])`
/** Emoji, brackets and a section number may come first. */
const LEAD = String.raw`^[^\p{L}\p{N}]*(?:(?:\d{1,2}(?:\.\d{1,2})*|[${NUMERALS}十]{1,2})[.)、]?\s*[^\p{L}\p{N}]*)??`

const numbered = (latin: string, chinese: string) =>
  new RegExp(
    String.raw`${LEAD}(?:(?:${latin})(?:[\s#_-]+|(?=\d))${NUMBER}|(?:${chinese})\s*${NUMBER}|第\s*${NUMBER}\s*(?:${chinese}|步))`,
    'iu',
  )

/**
 * The words that a plan may use for its phases. The second set is tried only if the first never
 * occurs.
 */
export const PHASE_WORDS = [
  numbered('phase|fase', '阶段|階段|フェーズ'),
  numbered('stage|step|milestone|sprint|étape|etapa|schritt', '步骤|步驟|里程碑'),
] as const

/** The number that a title gives its phase, the same for "Phase 2" and "阶段二". */
export function phaseNumber(title: string, word: RegExp): string | undefined {
  const number = word.exec(title)?.slice(1).find(Boolean)
  return number && arabic(number).toLowerCase()
}

function arabic(number: string): string {
  if (!/\p{Script=Han}/u.test(number)) return number.replace(/^0+(?=\d)/, '')
  const [first = '', ones] = number.split('十')
  const digit = (numeral: string) => Math.max(0, NUMERALS.indexOf(numeral))
  return String(ones === undefined ? digit(first) : (digit(first) || 1) * 10 + digit(ones))
}

const matching = (pattern: RegExp) => (label: string) =>
  pattern.test(labelKey(label.replace(/^[一二三四五六七八九十]+、/, '')))

export const isStatusLabel = matching(
  /^(current|phase|当前|阶段)?(status|state|状态|狀態|estado|statut|상태|ステータス)(状态|status)?$/,
)
export const isGoalLabel = matching(
  /^(the|main|overall|project|task|primary|项目|任务|总体?|核心)?(goals?|objectives?|目标|目標|目的|objetivo|objectif|ziel|목표)(statement|目标|goal)?$/,
)
export const isPhaseColumn = matching(/^(phases?|stages?|fase|阶段|階段|milestones?|里程碑)$/)
export const isErrorsTitle = matching(
  /^(errors?(encountered|log|andresolutions?)?|(issues|problems)encountered|errores(encontrados)?|fehler|(遇到的?)?(错误|錯誤)(记录|日志|紀錄)?|遇到的?问题)(遇到的错误|错误记录|errorsencountered)?$/,
)
export const isResolutionColumn = matching(
  /^(resolution|resolved|solution|fix|workaround|resolución|solución|lösung|解决|解決|处理|修复)/,
)

export const isCurrentTitle = matching(/^(current(phase|stage|step)|[当當]前(阶段|階段))$/)

/** "Current Phase" names one phase, and lists none. */
export const isPhasesTitle = matching(
  /^(?!current|当前|當前)\p{L}{0,16}(phases|stages|milestones|steps|fases|phasen|阶段|階段|步骤|里程碑)\p{L}{0,12}$/u,
)
/** Where there is no such title, a list of boxes under one of these is the plan. */
export const isPlanTitle = matching(
  /^(implementation|execution|执行|实施)?(plan|tasks|todo|checklist|progress|status|计划|任务(清单|列表)?|进度)$/,
)
