import { inUnit } from '../locales/format'

const UNITS = [
  { unit: 'day', seconds: 86_400 },
  { unit: 'hour', seconds: 3600 },
  { unit: 'minute', seconds: 60 },
  { unit: 'second', seconds: 1 },
]

/** In its two largest units, as in `1h 5m`; a short one to a tenth of a second. */
export function formatSpan(ms: number): string {
  if (ms < 10_000) return inUnit(Math.round(ms / 100) / 10, 'second', 1)
  const total = Math.round(ms / 1000)
  const largest = UNITS.findIndex(({ seconds }) => total >= seconds)
  return UNITS.map(({ unit, seconds }, index) => {
    const rest = total % (UNITS[index - 1]?.seconds ?? Infinity)
    return { unit, count: Math.floor(rest / seconds) }
  })
    .slice(largest, largest + 2)
    .filter(({ count }) => count > 0)
    .map(({ unit, count }) => inUnit(count, unit))
    .join(' ')
}
