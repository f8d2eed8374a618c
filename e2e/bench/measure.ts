import { test } from '@playwright/test'

export interface Row {
  work: string
  ours: string
  baseline: string
  result: string
  target: string
  /** Undefined for a figure that has no target. */
  isMet?: boolean
}

type Sampler = () => Promise<number>

interface Comparison {
  work: string
  /** What the baseline is, in a few words. */
  against: string
  unit: 'ms' | 's' | 'MB'
  /** The highest ratio of the medians that meets the target. */
  atMost?: number
  /** A limit on our own median as well. */
  under?: number
  rounds: number
  ours: Sampler
  baseline: Sampler
}

/** Samples both sides in turn, so that a drift in the machine's speed touches them alike. */
export async function compare(comparison: Comparison): Promise<void> {
  const { work, against, unit, atMost, under } = comparison
  const samples = { ours: [] as number[], baseline: [] as number[] }
  const rounds = Number(process.env.WAVEDECK_ROUNDS) || comparison.rounds
  for (let round = 0; round < rounds; round++) {
    const order = round % 2 === 0 ? ['ours', 'baseline'] : ['baseline', 'ours']
    for (const side of order) samples[side].push(await comparison[side]())
  }
  const ours = median(samples.ours)
  const ratio = ours / median(samples.baseline)
  const limits = [atMost && `at most ${atMost}x`, under && `under ${under} ${unit}`]
  await report({
    work,
    ours: summarize(samples.ours, unit),
    baseline: `${against}: ${summarize(samples.baseline, unit)}`,
    result: `${ratio.toFixed(2)}x`,
    target: limits.filter(Boolean).join(', '),
    isMet: atMost === undefined ? undefined : ratio <= atMost && ours < (under ?? Infinity),
  })
}

/** Adds a row to the table. */
export async function report(row: Row): Promise<void> {
  await test.info().attach('row', { body: JSON.stringify(row) })
}

export async function milliseconds(work: () => unknown): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}

export async function seconds(work: () => unknown): Promise<number> {
  return (await milliseconds(work)) / 1000
}

export function percentile(samples: number[], share: number): number {
  const sorted = samples.toSorted((a, b) => a - b)
  const place = (sorted.length - 1) * share
  const [below, above] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]]
  return below + (above - below) * (place % 1)
}

export function median(samples: number[]): number {
  return percentile(samples, 0.5)
}

/** The median, and then the least and the most. */
export function summarize(samples: number[], unit: string): string {
  const show = (value: number) => String(Number(value.toPrecision(3)))
  const spread = `${show(Math.min(...samples))}–${show(Math.max(...samples))}`
  return `${show(median(samples))} ${unit}${samples.length > 1 ? ` (${spread})` : ''}`
}
