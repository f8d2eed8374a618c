import { expect, test } from 'vitest'
import { withEscapeCodesOf, withoutEscapeCodes } from './escape-codes'

test.each([
  '\x1b[1;32m### A\x1b[0m',
  '\x1b[38:2::255:0:0m###\x1b[m\x1b[K A',
  '\x1b[?2004h\x1b[2 q\x1b[200~### A\x1b[201~',
  '\x1b(B\x1b[m### A\x1b[m\x0f',
  '\x1b]0;a title\x07### \x1b]8;;file:///a b\x1b\\A\x1b]8;;\x1b\\',
  '\x1b7\x9b1m### A\x1b8',
  '\x1b### A',
])('%j is a plain heading', (text) => {
  expect(withoutEscapeCodes(text)).toBe('### A')
})

test('a code that is cut short takes no other line with it', () => {
  expect(withoutEscapeCodes('\x1b]0;title\n### A\n\x07')).toContain('\n### A\n')
})

test('only the lines that an edit changes lose their codes', () => {
  const original = 'same\r\n\x1b[1mold\x1b[0m\r\n\x1b[2msame\x1b[0m\r\n'
  expect(withEscapeCodesOf(original, 'same\r\nnew\r\nsame\r\n')).toBe(
    'same\r\nnew\r\n\x1b[2msame\x1b[0m\r\n',
  )
})
