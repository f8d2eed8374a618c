import { expect, it } from 'vitest'
import { plainLog } from './plain-log'

it('keeps the words of a coloured log, and the end of a progress line', () => {
  const log = '\x1b[1;31mFAIL\x1b[0m \x1b]8;;file:///a\x07a.js\x1b]8;;\x07\r\n10%\r100%\r\n'
  expect(plainLog(log)).toBe('FAIL a.js\n100%\n')
})
