import { msg } from '#contract/message'
import type { Problem } from '#contract/problem'
import { linkedReferences } from '../delivery/issues/linked'
import { referenceTo, type IssueName } from '../delivery/issues/names'
import { targetOf } from '../delivery/naming'
import { unlessProblem } from '../system/problem'
import type { Project } from './project'

/** Gives the agents and changes that were started from an issue, and whose work has not landed. */
export function issueTakers(project: Project): (issue: IssueName) => string[] {
  const { roster, files, landings, store } = project
  const groups = [...roster.present, ...files.changes.present]
    .filter((group) => landings.stateOf(group) !== 'landed')
    .map((group) => ({
      name: targetOf(group),
      references: unlessProblem(() => linkedReferences(store.root, group)) ?? [],
    }))
  return (issue) => {
    const wanted = referenceTo(issue).toLowerCase()
    return groups
      .filter(({ references }) => references.some((each) => each.toLowerCase() === wanted))
      .map(({ name }) => name)
  }
}

/** `own` are the new work itself, and what it takes over from. */
export function warnOfTakenIssues(
  project: Project,
  issues: IssueName[],
  own: (string | undefined)[],
): Problem[] {
  if (issues.length === 0) return []
  const takersOf = issueTakers(project)
  return issues.flatMap((issue): Problem[] => {
    const names = takersOf(issue).filter((name) => !own.includes(name))
    const message = msg('issue.taken', { reference: referenceTo(issue), names })
    return names.length > 0 ? [{ code: 'bad_input', message }] : []
  })
}
