import { msg } from '#contract/message'
import { unread } from '../config/keys/values'
import { quote, type Findings } from '../findings'
import type { Line } from '../plan/markdown/lines'
import { requirementNameIn, type DeltaOperation } from './grammar'

const RENAME_LABEL = /^\s*(?:[-*+]\s*)?(?:(?<from>from|从|從|原名称?)|to|到|改为|新名称?)\s*[:：]/i

/** The name in a copy of a requirement's heading, with or without backticks around it. */
export function nameInReference(reference: string): string | undefined {
  const text = reference.trim()
  const bare = /^(`{1,3})(.*)\1$/s.exec(text)?.[2]?.trim() ?? text
  return bare.startsWith('###') ? requirementNameIn(bare.slice(3).trim()) : undefined
}

/** Pairs each FROM line with the TO line after it. */
export function readRenames(
  lines: Line[],
  findings: Findings,
): { renames: DeltaOperation[]; unread: Line[] } {
  const renames: DeltaOperation[] = []
  const unread: Line[] = []
  let from: { name: string; line: number } | undefined
  const reportUnpaired = (name: string, line: number, missing: string): void => {
    const remedy = msg('delta.writeFromAndTo')
    findings.problem(line, msg('delta.halfRename', { name: quote(name), missing }), remedy)
  }

  for (const line of lines) {
    const label = RENAME_LABEL.exec(line.content)
    const name = label && nameInReference(line.content.slice(label[0].length))
    if (!label || !name) {
      unread.push(line)
    } else if (label.groups?.from !== undefined) {
      if (from) reportUnpaired(from.name, from.line, 'TO')
      from = { name, line: line.number }
    } else if (from) {
      const { name: oldName, line } = from
      renames.push({ kind: 'RENAMED', name, from: oldName, line, text: '', scenarios: [] })
      from = undefined
    } else {
      reportUnpaired(name, line.number, 'FROM')
    }
  }
  if (from) reportUnpaired(from.name, from.line, 'TO')
  return { renames, unread }
}
