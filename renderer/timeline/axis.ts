import { DAY, HOUR, MINUTE, SECOND } from '../locales/time-units'
const STEPS = [
  ...[0.25, 0.5, 1, 2, 5, 10, 15, 30].map((count) => count * SECOND),
  ...[1, 2, 5, 10, 15, 30].map((count) => count * MINUTE),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
]
const MAX_STEPS = 6

export interface Axis {
  /** A whole number of steps, so that bars stand still while a run grows into the last one. */
  lengthMs: number
  ticks: number[]
}

export function axisFor(elapsedMs: number): Axis {
  const step =
    STEPS.find((each) => each * MAX_STEPS >= elapsedMs) ??
    Math.ceil(elapsedMs / MAX_STEPS / DAY) * DAY
  const count = Math.max(1, Math.ceil(elapsedMs / step))
  return { lengthMs: count * step, ticks: Array.from({ length: count }, (_, tick) => tick * step) }
}

export function percentOf({ lengthMs }: Axis, ms: number): string {
  return `${(100 * ms) / lengthMs}%`
}
