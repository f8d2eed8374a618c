import type { Line } from '../plan/markdown/lines'
import type { SourceTask } from './source-tasks'
import type { Group } from './entries'

/** The wave of each sub-task, by its number, from the JSON graph that ends Kiro's later lists. */
export type WaveGraph = Map<string, number>

/** Neighbouring tasks may run in parallel if they share a heading, or a wave of Kiro's graph. */
export type ParallelGroup = Group | number | undefined

export const PARALLEL_MARK = /\[P\]|[(（]P[)）]|[[(（](?:parallel|in parallel|可?并行)[\])）]/i

export function isParallel({ title }: SourceTask): boolean {
  return PARALLEL_MARK.test(title)
}

export function parallelGroupOf(sourceTask: SourceTask, graph: WaveGraph): ParallelGroup {
  if (isParallel(sourceTask)) return sourceTask.lead ? sourceTask.group : sourceTask.group.parent
  const waves = new Set(sourceTask.entries.flatMap(({ label = '' }) => graph.get(label) ?? []))
  // A task that spans waves may need its neighbour halfway through.
  return waves.size === 1 ? [...waves][0] : undefined
}

export function readWaveGraph(lines: Line[]): WaveGraph {
  const code = lines.flatMap(({ fenced, raw }) => (fenced ? [raw] : [])).join('\n')
  const start = code.lastIndexOf('"waves"')
  const waves = start === -1 ? [] : [...code.slice(start).matchAll(/"tasks": ?\[([^[\]]*)\]/g)]
  return new Map(
    waves.flatMap(([, list = ''], wave) =>
      (list.match(/\d+(?:\.\d+)*/g) ?? []).map((label) => [label, wave] as const),
    ),
  )
}
