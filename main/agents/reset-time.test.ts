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
])('%s', (message, expected) => {
  expect(resetTimeIn(message, NOW)).toBe(Date.parse(expected))
})

test('a message with no time gives none', () => {
  expect(
    resetTimeIn('Request rejected (429): 50,000 tokens per minute. Try again later.', NOW),
  ).toBeNull()
})
