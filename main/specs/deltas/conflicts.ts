import { msg } from '#contract/message'
import { quote, type Findings } from '../findings'
import type { DeltaOperation } from './model'

/** Reports operations that contradict each other, whatever the spec holds. Renames come first. */
export function reportConflicts(operations: DeltaOperation[], findings: Findings): void {
  const oldNames = new Map<string, DeltaOperation>()
  const newNames = new Map<string, DeltaOperation>()
  const others = new Map<string, DeltaOperation>()

  for (const operation of operations) {
    const { kind, name, from, line } = operation
    const claim = (claims: Map<string, DeltaOperation>, claimed: string): void => {
      const earlier = claims.get(claimed)
      if (earlier) reportClash(claimed, operation, earlier, findings)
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
      reportClash(name, operation, renamedTo, findings)
    } else if (kind !== 'ADDED' && renamedFrom && !renamedTo) {
      findings.problem(
        line,
        msg('delta.usesOldName', { name: quote(name), kind, line: renamedFrom.line }),
        msg('delta.usesOldName.remedy', { name: quote(renamedFrom.name) }),
      )
    }
  }
}

function reportClash(
  name: string,
  operation: DeltaOperation,
  other: DeltaOperation,
  findings: Findings,
): void {
  findings.problem(
    operation.line,
    msg('delta.twoOperations', {
      name: quote(name),
      kind: operation.kind,
      otherKind: other.kind,
      line: other.line,
    }),
    msg('file.keepOne'),
  )
}
