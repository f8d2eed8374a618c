import { create } from 'zustand'
import { formatAge, formatMoment } from '../locales/format'

/** Ages are shown in whole minutes, so one slow clock serves them all. */
const TICK_MS = 15_000

const useNow = create(() => Date.now())
setInterval(() => useNow.setState(Date.now(), true), TICK_MS)

export function Age({ since }: { since: string | null }) {
  // As text, so that a tick draws only the ages that it changes.
  const age = useNow((now) => since && formatAge(now - Date.parse(since)))
  if (since === null) return null
  return (
    <time className="age" dateTime={since} title={formatMoment(since)}>
      {age}
    </time>
  )
}
