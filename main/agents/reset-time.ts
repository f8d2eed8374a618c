import { TZDate, tzOffset } from '@date-fns/tz'
import { casual, type ParsedResult } from 'chrono-node/en'

const MAX_WAIT_MS = 400 * 24 * 3_600_000
const MAX_MESSAGE_LENGTH = 10_000
/** A time of day that has only just passed means today, not tomorrow. */
const JUST_PASSED_MS = 2 * 60_000

const EPOCH = /\|(\d{10})\b/
/** A message may hold other dates and figures, so only what follows such words is read. */
const CUE =
  /\b(?:resets?|again|retry(?:ing)?|until|available|regain access|renews?|ends|expires)\b(?=(.{1,100}))/gi
const MAX_GAP_AFTER_CUE = 25
const NAMED_ZONE = /\(([A-Za-z]+(?:\/[\w+-]+)+|UTC)\)/

/** When a rate limit ends, where its message says: "resets 3pm (Europe/Berlin)", "try again in 20 seconds". */
export function resetTimeIn(message: string, now = Date.now()): number | null {
  const text = message.slice(0, MAX_MESSAGE_LENGTH)
  const epoch = EPOCH.exec(text)?.[1]
  if (epoch) return plausibleResetTime(Number(epoch) * 1000, now)
  for (const [, phrase = ''] of text.matchAll(CUE)) {
    const time = readTime(phrase, now)
    if (time !== undefined) return plausibleResetTime(time, now)
  }
  return null
}

/** A reset time that is years away was misread, and may not even be a valid date. */
export function plausibleResetTime(time: number | null, now = Date.now()): number | null {
  return time !== null && Math.abs(time - now) <= MAX_WAIT_MS ? time : null
}

function readTime(phrase: string, now: number): number | undefined {
  const zone = zoneIn(phrase)
  const instant = new Date(now - JUST_PASSED_MS)
  const reference = { instant, timezone: zone ? tzOffset(zone, instant) : undefined }
  const [result] = casual.parse(phrase, reference, { forwardDate: true })
  if (!result || result.index > MAX_GAP_AFTER_CUE) return undefined
  if (result.tags().has('result/relativeDate')) return result.date().getTime() + JUST_PASSED_MS
  // A count of tries, as in "retrying 2/5", reads like a date.
  if (/^[\d/]+$/.test(result.text.trim())) return undefined
  const time = onClockOf(zone, result)
  return time <= now && time >= now - JUST_PASSED_MS ? now + 60_000 : time
}

function zoneIn(phrase: string): string | undefined {
  const zone = NAMED_ZONE.exec(phrase)?.[1]
  return zone && !Number.isNaN(tzOffset(zone, new Date())) ? zone : undefined
}

/** The parser knows no zone by its name, and a zone's offset may change before the reset. */
function onClockOf(zone: string | undefined, { start }: ParsedResult): number {
  if (!zone || start.isCertain('timezoneOffset')) return start.date().getTime()
  const [year = 0, month = 1, day = 1, hour = 0, minute = 0] = (
    ['year', 'month', 'day', 'hour', 'minute'] as const
  ).map((part) => start.get(part) ?? undefined)
  return new TZDate(year, month - 1, day, hour, minute, zone).getTime()
}
