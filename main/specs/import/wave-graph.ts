// The JSON graph that ends Kiro's later lists gives the wave of each sub-task.
import type { Line } from '../plan/markdown/lines'
import { withoutImplied } from './order'
import type { SourceTask } from './source-tasks'

/** Every pair of tasks is compared. */
const MAX_TASKS = 300

/** By the number of each sub-task. */
type WaveGraph = Map<string, number>

interface Span {
  first: number
  last: number
  /** The last wave in which it starts, or resumes after a gap. There it must be waiting for another task. */
  entry: number
}

/** What each task needs according to the list's graph. Undefined if it has none. */
export function needsByGraph(lines: Line[], sourceTasks: SourceTask[]): Set<number>[] | undefined {
  const graph = readWaveGraph(lines)
  const spans = sourceTasks.map((sourceTask) => spanOf(sourceTask, graph))
  if (spans.every((span) => !span) || spans.length > MAX_TASKS) return undefined
  const isCheckpoint = sourceTasks.map(({ title }) => /checkpoint|检查点/i.test(title))

  const waitsFor = (index: number, other: number): boolean => {
    const [own, theirs] = [spans[index], spans[other]]
    if (own && theirs) return other < index ? theirs.first < own.entry : theirs.last < own.first
    // The graph leaves checkpoints out, and lets later tasks pass them.
    return other < index && !(own && isCheckpoint[other])
  }
  const indexes = [...spans.keys()]
  return withoutImplied(
    indexes.map(
      (index) => new Set(indexes.filter((other) => other !== index && waitsFor(index, other))),
    ),
  )
}

function spanOf({ entries }: SourceTask, graph: WaveGraph): Span | undefined {
  const listed = entries.filter(({ label = '' }) => graph.has(label))
  // Optional sub-tasks are tests, which the graph puts late although nothing waits for them.
  const required = listed.filter(({ optional }) => !optional)
  const wavesOf = (some: typeof entries) => some.flatMap(({ label = '' }) => graph.get(label) ?? [])
  const waves = wavesOf(required.length > 0 ? required : listed)
  if (waves.length === 0) return undefined
  const busy = new Set(wavesOf(listed))
  const first = Math.min(...waves)
  const entry = Math.max(first, ...waves.filter((wave) => !busy.has(wave - 1)))
  return { first, last: Math.max(...waves), entry }
}

function readWaveGraph(lines: Line[]): WaveGraph {
  const code = lines.flatMap(({ fenced, raw }) => (fenced ? [raw] : [])).join('\n')
  const start = code.lastIndexOf('"waves"')
  const waves = start === -1 ? [] : [...code.slice(start).matchAll(/"tasks":\s*\[([^[\]]*)\]/g)]
  return new Map(
    waves.flatMap(([, list = ''], wave) =>
      (list.match(/(?<=^\s*|,\s*|")\d+(?:\.\d+)*[a-z]?/g) ?? []).map(
        (label) => [label, wave] as const,
      ),
    ),
  )
}
