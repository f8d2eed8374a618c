import i18next from 'i18next'
import type { Message } from '#contract/message'
import { render } from '#contract/messages/languages'
import { languageOf } from '#contract/messages/render'
import type { Reason } from '#contract/reason'
import { dateFormat, numberFormat } from './intl'
import { DAY, HOUR, MINUTE, SECOND } from './time-units'

export function inUnit(value: number, unit: string, maximumFractionDigits = 0): string {
  const options = { style: 'unit', unit, unitDisplay: 'narrow', maximumFractionDigits } as const
  return numberFormat(options).format(value)
}

/** A message of the engine's, in the window's language. */
export function formatMessage(message: Message): string {
  return render(message, languageOf(i18next.language))
}

export function formatReason({ text }: Reason): string {
  return formatMessage(text)
}

export function formatAge(ms: number): string {
  if (ms < MINUTE) return i18next.t('common.now')
  if (ms < HOUR) return inUnit(Math.floor(ms / MINUTE), 'minute')
  if (ms < DAY) return inUnit(Math.floor(ms / HOUR), 'hour')
  return inUnit(Math.floor(ms / DAY), 'day')
}

export function formatDuration(ms: number): string {
  if (ms < SECOND) return inUnit(ms, 'millisecond')
  if (ms < MINUTE) return inUnit(ms / SECOND, 'second', 1)
  return inUnit(ms / MINUTE, 'minute', 1)
}

export function formatMoment(iso: string): string {
  const date = new Date(iso)
  // A file that was edited by hand may hold anything, and a formatter would throw.
  if (Number.isNaN(date.getTime())) return iso
  return dateFormat({ dateStyle: 'medium', timeStyle: 'short' }).format(date)
}

/** Rounds down, so that a score just short of the threshold never reads as reaching it. */
export function formatScore(percent: number): string {
  const floatingPointSlack = 1e-9
  const tenths = Math.floor(percent * 10 + floatingPointSlack)
  return numberFormat({}).format(tenths / 10)
}

/** One review may cost less than a cent, and must not read as free. */
export function formatCost(usd: number): string {
  const digits = usd > 0 && usd < 0.01 ? { maximumSignificantDigits: 2 } : {}
  const dollars = { style: 'currency', currency: 'USD', currencyDisplay: 'narrowSymbol' } as const
  return numberFormat({ ...dollars, ...digits }).format(usd)
}

export function formatCommit(hash: string): string {
  return hash.slice(0, 7)
}

/** The time of day, with the date unless it is today. */
export function formatTime(iso: string): string {
  const date = new Date(iso)
  const isToday = date.toDateString() === new Date().toDateString()
  return isToday ? dateFormat({ timeStyle: 'short' }).format(date) : formatMoment(iso)
}

export function formatCount(count: number): string {
  return numberFormat({ notation: 'compact', maximumFractionDigits: 1 }).format(count)
}

export function formatBytes(bytes: number): string {
  const options = { style: 'unit', maximumFractionDigits: 1 } as const
  const inUnits = (unit: string, size: number) =>
    (bytes / size).toLocaleString(i18next.language, { ...options, unit })
  if (bytes >= 1e9) return inUnits('gigabyte', 1e9)
  return bytes >= 1e6 ? inUnits('megabyte', 1e6) : inUnits('kilobyte', 1e3)
}
