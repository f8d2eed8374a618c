import { expect, test } from 'vitest'
import { resetTimeIn } from './reset-time'

const NOW = Date.parse('2026-03-10T12:30:00Z')

test.each([
  ['Usage limit reached|1773158400', '2026-03-10T16:00:00Z'],
  ["You've hit your limit · resets 3pm (Europe/Berlin)", '2026-03-10T14:00:00Z'],
  ['Your limit will reset at 9:15am (Asia/Shanghai).', '2026-03-11T01:15:00Z'],
  ['Weekly limit reached, resets Mar 14, 12am (UTC)', '2026-03-14T00:00:00Z'],
  ['resets Jan 2 at 17:00 (UTC)', '2027-01-02T17:00:00Z'],
  ['resets 12:30pm (UTC)', '2026-03-10T12:31:00Z'],
  ['Please try again in 1m30s.', '2026-03-10T12:31:30Z'],
  ['Retry after 2 hours 5 minutes', '2026-03-10T14:35:00Z'],
  ['Until 2026-03-10T18:00:00+02:00', '2026-03-10T16:00:00Z'],
  ['resets Jan 2, 2027, 10:36am (America/New_York)', '2027-01-02T15:36:00Z'],
  ['resets Apr 2, 9am (Europe/Berlin)', '2026-04-02T07:00:00Z'],
  ['resets Mar 10, 12:29pm (UTC)', '2026-03-10T12:31:00Z'],
  ['resets Mon 9am (Asia/Tokyo)', '2026-03-16T00:00:00Z'],
  ['resets tomorrow at 1am (America/Los_Angeles)', '2026-03-11T08:00:00Z'],
  ['Upgrade your plan, or try again in 2 days 3 hours 4 minutes.', '2026-03-12T15:34:00Z'],
  ['Your quota will reset after 21h3m4s.', '2026-03-11T09:33:04Z'],
  ['You will regain access on 2026-04-01 at 00:00 UTC.', '2026-04-01T00:00:00Z'],
  ['Failed at 2026-03-10T12:29:00Z. Please retry in 34.5s.', '2026-03-10T12:30:34.500Z'],
])('%s', (message, expected) => {
  expect(resetTimeIn(message, NOW)).toBe(Date.parse(expected))
})

test.each([
  ["You've hit your usage limit. Try again at Jan 5th, 2027 3:45 PM.", [2027, 0, 5, 15, 45]],
  ['Weekly limit reached · resets Jan 2, 2027, 10:36am', [2027, 0, 2, 10, 36]],
  ['resets March 14th at 5pm (No/Where)', [2026, 2, 14, 17, 0]],
] as const)('%s is in local time', (message, [year, month, day, hour, minute]) => {
  expect(resetTimeIn(message, NOW)).toBe(new Date(year, month, day, hour, minute).getTime())
})

test.each([
  'Request rejected (429): 50,000 tokens per minute. Try again later.',
  'Too many requests, retrying 2/5',
])('%j gives no time', (message) => {
  expect(resetTimeIn(message, NOW)).toBeNull()
})
