/** For each pair of tasks that have a file in common, those files. The cost follows the files that are shared. */
export function sharedFiles<Task>(
  touched: ReadonlyMap<Task, readonly string[]>,
): { pair: [Task, Task]; files: string[] }[] {
  const byFile = new Map<string, Task[]>()
  const byPair = new Map<Task, Map<Task, string[]>>()
  for (const [task, files] of touched) {
    const withEarlier = new Map<Task, string[]>()
    byPair.set(task, withEarlier)
    for (const file of new Set(files)) {
      const earlier = byFile.get(file) ?? []
      for (const other of earlier) {
        const shared = withEarlier.get(other) ?? []
        shared.push(file)
        withEarlier.set(other, shared)
      }
      byFile.set(file, [...earlier, task])
    }
  }
  return [...byPair].flatMap(([task, others]) =>
    [...others].map(([other, files]) => ({ pair: [other, task] as [Task, Task], files })),
  )
}
