import { expect, test } from 'vitest'
import { statedReasons } from './stated-reason'

test.each([
  ['Done.\r\nTest must change: tax is now included.\r\n', ['tax is now included.']],
  ['- **Test must change:** `sum` rounds\n> test must change: twice', ['`sum` rounds', 'twice']],
  ['No test must change: all is well.', []],
])('%j states %j', (message, reasons) => {
  expect(statedReasons(message)).toEqual(reasons)
})
