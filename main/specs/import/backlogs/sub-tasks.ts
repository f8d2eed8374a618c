import { sections, type Issue } from './backlog'

/**
 * Makes each sub-task an item of its top-level issue, and points dependencies on it at that issue. A
 * sub-task that is still open under a finished parent stays an issue, so that it gets done.
 */
export function foldSubTasks(issues: Issue[]): Issue[] {
  const byKey = new Map(issues.map((issue) => [issue.key, issue]))
  const tops = new Map<Issue, Issue>()
  const topOf = (issue: Issue): Issue => {
    const chain = new Set<Issue>()
    let top = issue
    while (!tops.has(top)) {
      chain.add(top)
      const parent = byKey.get(top.parent ?? '')
      if (!parent || chain.has(parent) || (parent.state === 'done' && top.state === 'open')) break
      top = parent
    }
    top = tops.get(top) ?? top
    for (const each of chain) tops.set(each, top)
    return top
  }
  const families = new Map<Issue, Issue[]>()
  for (const issue of issues) {
    const family = families.get(topOf(issue)) ?? []
    families.set(topOf(issue), family)
    family.push(issue)
  }

  return issues.flatMap((issue) => {
    const family = families.get(issue)
    if (!family) return []
    const children = family
      .filter((each) => each !== issue)
      .sort((a, b) => a.key.localeCompare(b.key, 'en', { numeric: true }))
    const live = children.filter(({ state }) => state !== 'shelved')
    return {
      ...issue,
      description: sections(['', issue.description], ...live.map(describeChild)),
      criteria: [
        ...children.map((child) => ({
          text: nameOf(child),
          state: child.state,
          commands:
            child.state === 'open' ? child.criteria.flatMap(({ commands }) => commands) : [],
        })),
        ...issue.criteria,
      ],
      needs: [issue, ...live]
        .flatMap(({ needs }) => needs)
        .map((key) => {
          const needed = byKey.get(key)
          return needed ? topOf(needed).key : key
        }),
    }
  })
}

function nameOf({ label, title }: Issue): string {
  return label ? `${label} ${title}` : title
}

function describeChild(child: Issue): [string, string] {
  const criteria = child.criteria.map(({ text }) => `- ${text}`).join('\n')
  return [nameOf(child), sections(['', child.description], ['', criteria])]
}
