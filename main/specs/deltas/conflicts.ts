import { msg } from '#contract/message'
import { quote, type Findings } from '../findings'
import type { DeltaOperation } from './grammar'

/** Reports operations that contradict each other, whatever the spec holds. Renames come first. */
export function reportConflicts(operations: DeltaOperation[], findings: Findings): void {
  const oldNames = new Map<string, DeltaOperation>()
  const newNames = new Map<string, DeltaOperation>()
  const others = new Map<string, DeltaOperation>()

  for (const operation of operations) {
    const { kind, name, from, line } = operation
    const reportClash = (claimed: string, other: DeltaOperation): void => {
      const values = { name: quote(claimed), kind, otherKind: other.kind, line: other.line }
      findings.problem(line, msg('delta.twoOperations', values), msg('file.keepOne'))
    }
    const claim = (claims: Map<string, DeltaOperation>, claimed: string): void => {
      const earlier = claims.get(claimed)
      if (earlier) reportClash(claimed, earlier)
      else claims.set(claimed, operation)
    }
    if (from !== undefined) {
      claim(oldNames, from)
      claim(newNames, name)
      continue
    }
    claim(others, name)
    const renamedTo = newNames.get(name)
    const renamedFrom = oldNames.get(name)
    if (kind === 'ADDED' && renamedTo) {
      reportClash(name, renamedTo)
    } else if (kind !== 'ADDED' && renamedFrom && !renamedTo) {
      findings.problem(
        line,
        msg('delta.usesOldName', { name: quote(name), kind, line: renamedFrom.line }),
        msg('delta.usesOldName.remedy', { name: quote(renamedFrom.name) }),
      )
    }
  }
}
