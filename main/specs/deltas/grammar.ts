import type { Problem } from '#contract/problem'
import type { Heading } from '../plan/markdown/headings'
import { vocabulary } from '../plan/markdown/inline'

/** In the order in which they are merged. */
export const DELTA_KINDS = ['RENAMED', 'REMOVED', 'MODIFIED', 'ADDED'] as const
export type DeltaKind = (typeof DELTA_KINDS)[number]

export const REQUIREMENT_LEVEL = 3

const REQUIREMENT_LABEL = /^(?:requirement|需求|要求)\s*[:：]/i
const SCENARIO_LABEL = /^(?:scenario|场景|場景|情景)\s*[:：]/i
const NOUNS = ['requirements', 'requirement', '需求', '的需求', '要求']

function titlesFor(verbs: string[]): string[] {
  return verbs.flatMap((verb) => NOUNS.map((noun) => verb + noun))
}

/** What a `##` heading of a delta or a spec means. */
export const sectionOf = vocabulary({
  RENAMED: titlesFor(['renamed', '重命名', '更名', '改名']),
  REMOVED: titlesFor(['removed', '移除', '删除', '刪除']),
  MODIFIED: titlesFor(['modified', '修改', '变更', '變更']),
  ADDED: titlesFor(['added', '新增', '添加']),
  requirements: ['requirements', '需求', '要求', '需求列表'],
  purpose: ['purpose', '目的', '用途'],
})

export function deltaKindOf(heading: Heading | null): DeltaKind | undefined {
  const section = heading ? sectionOf(heading.text) : undefined
  return DELTA_KINDS.find((kind) => kind === section)
}

/** The name in `Requirement: Name`, or undefined for other text. */
export function requirementNameIn(text: string): string | undefined {
  const label = REQUIREMENT_LABEL.exec(text)?.[0]
  if (label === undefined) return undefined
  // Pasted text has non-breaking spaces, which nobody can tell from ordinary ones.
  return text.slice(label.length).trim().replaceAll('\u00a0', ' ').normalize()
}

export function scenarioName({ text }: Heading): string {
  return text.replace(SCENARIO_LABEL, '').trim()
}

/** Names that share this key are too alike for a reader to tell apart. */
export function looseKey(name: string): string {
  return name.normalize('NFKC').toLowerCase().replace(/\s/g, '')
}

export interface Delta {
  /** In the order in which they are merged. */
  operations: DeltaOperation[]
  /** The text under `## Purpose`, which a new spec starts with. */
  purpose?: { text: string; line: number }
  warnings: Problem[]
}

export interface DeltaOperation {
  kind: DeltaKind
  /** For a rename, the new name. */
  name: string
  from?: string
  line: number
  /** The requirement as the delta has it, heading included. Empty for a rename or a bullet. */
  text: string
  scenarios: string[]
}
