import type { SealedTest } from '#contract/second-opinions'
import type { Trace } from '#contract/workflow'
import type { MergedSpec } from './deltas'

export type TracedTask = Trace['tasks'][number] & { requirements: string[]; sealed?: SealedTest[] }

const keyOf = (name: string) =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/^#*\s*requirement\s*:/, '')
    .replace(/\s+/g, ' ')
    .trim()

/** Each requirement that the deltas touch or a task names, with its tasks and what they proved. */
export function traceRequirements(
  specs: Pick<MergedSpec, 'capability' | 'operations'>[],
  tasks: TracedTask[],
): Trace[] {
  const serving = new Map<string, { name: string; tasks: Trace['tasks'] }>()
  const sealedOf = new Map(tasks.map(({ id, sealed }) => [id, sealed]))
  const testsOf = (scenario: string, served: Trace['tasks']) =>
    served.flatMap(({ id }) =>
      (sealedOf.get(id) ?? [])
        .filter((test) => test.outcome === 'passed' && test.scenario === scenario)
        .map(({ name, file }) => ({ task: id, name, file })),
    )
  for (const { requirements, id, commit, evidence } of tasks) {
    const task = { id, commit, evidence }
    for (const name of requirements) {
      const entry = serving.get(keyOf(name)) ?? { name, tasks: [] }
      entry.tasks.push(task)
      serving.set(keyOf(name), entry)
    }
  }

  const claimed = new Set<string>()
  const ofDeltas = specs.flatMap(({ capability, operations }) =>
    // A new name is no new behaviour, and needs no task.
    operations
      .filter(({ kind }) => kind !== 'RENAMED')
      .map(({ name, kind, scenarios }) => {
        const keys = [name, `${capability}/${name}`].map(keyOf)
        for (const key of keys) claimed.add(key)
        const served = keys.flatMap((key) => serving.get(key)?.tasks ?? [])
        return traced({
          name,
          capability,
          operation: kind,
          tasks: served,
          scenarios:
            kind === 'REMOVED'
              ? []
              : scenarios.map((each) => ({ name: each, tests: testsOf(each, served) })),
        })
      }),
  )
  const others = [...serving].filter(([key]) => !claimed.has(key))
  return [
    ...ofDeltas,
    ...others.map(([, entry]) =>
      traced({ ...entry, capability: null, operation: null, scenarios: [] }),
    ),
  ]
}

function traced(trace: Omit<Trace, 'gap'>): Trace {
  if (trace.tasks.length === 0) return { ...trace, gap: 'no_task' }
  const isProved = trace.tasks.some(({ evidence }) => evidence === 'ran' || evidence === 'reviewed')
  return { ...trace, gap: isProved ? null : 'no_evidence' }
}
