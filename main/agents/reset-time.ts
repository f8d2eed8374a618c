const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000 }
const DAY_MS = 24 * 3_600_000
const MAX_WAIT_MS = 400 * DAY_MS
const MAX_MESSAGE_LENGTH = 10_000
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec']

const EPOCH = /\|(\d{10})\b/
const TIMESTAMP = /\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)/
const DURATION = /\b(?:in|after) ((?:\d+(?:\.\d+)? ?(?:h|m(?!s|illi)|s)[a-z]* ?)+)/i
const CLOCK =
  /\b(?:resets?|again)(?: at| on)? (?:(?<month>[a-z]{3})[a-z]* (?<day>\d{1,2}),?(?: at)? )?(?<hour>\d{1,2})(?::(?<minute>\d\d))? ?(?<half>[ap]m)?(?: \((?<zone>[\w/+-]+)\))?/i

/** When a rate limit ends, where its message says: "resets 3pm (Europe/Berlin)", "try again in 20 seconds". */
export function resetTimeIn(message: string, now = Date.now()): number | null {
  return plausibleResetTime(statedTime(message.slice(0, MAX_MESSAGE_LENGTH), now), now)
}

/** A reset time that is years away was misread, and may not even be a valid date. */
export function plausibleResetTime(time: number | null, now = Date.now()): number | null {
  return time !== null && Math.abs(time - now) <= MAX_WAIT_MS ? time : null
}

function statedTime(message: string, now: number): number | null {
  const epoch = EPOCH.exec(message)?.[1]
  if (epoch) return Number(epoch) * 1000
  const timestamp = Date.parse(TIMESTAMP.exec(message)?.[0] ?? '')
  if (!Number.isNaN(timestamp)) return timestamp

  const parts = [
    ...(DURATION.exec(message)?.[1] ?? '').toLowerCase().matchAll(/([\d.]+) ?([hms])/g),
  ]
  if (parts.length > 0)
    return parts.reduce(
      (time, [, count, unit = '']) => time + Number(count) * (UNIT_MS[unit] ?? 0),
      now,
    )

  const clock = CLOCK.exec(message)?.groups
  return clock && (clock.minute || clock.half) ? nextOnClock(clock, now) : null
}

function nextOnClock(clock: Record<string, string | undefined>, now: number): number {
  const { month, day, minute = '0', half, zone } = clock
  const hour = half ? (Number(clock.hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(clock.hour)
  // The arithmetic treats the zone's wall-clock time as UTC.
  const offset = offsetOf(zone, now)
  const shown = new Date(now + offset)
  const monthIndex = MONTHS.indexOf(month?.toLowerCase() ?? '')
  if (monthIndex >= 0) shown.setUTCMonth(monthIndex, Number(day))
  shown.setUTCHours(hour, Number(minute), 0, 0)
  if (shown.getTime() - offset > now) return shown.getTime() - offset
  // A time that has only just passed means today, not tomorrow.
  if (now - (shown.getTime() - offset) < 2 * 60_000) return now + 60_000
  if (monthIndex < 0) return shown.getTime() + DAY_MS - offset
  return shown.setUTCFullYear(shown.getUTCFullYear() + 1) - offset
}

function offsetOf(timeZone: string | undefined, now: number): number {
  try {
    const shown = new Date(now).toLocaleString('sv-SE', { timeZone })
    return Math.round((Date.parse(`${shown.replace(' ', 'T')}Z`) - now) / 60_000) * 60_000
  } catch {
    return -new Date(now).getTimezoneOffset() * 60_000
  }
}
