import { expect, test } from 'vitest'
import { hasUnsentInput, NO_INPUT, typeInto } from './typed-input'

test.each([
  ['text', ['hi']],
  ['CJK text, partly deleted', ['你好', '\x7f']],
  ['a paste', ['\x1b[200~a\rb\x1b[201~']],
  ['an earlier line after Ctrl+U', ['a', '\x1b\r', 'b', '\x15']],
  ['a prompt that no hook has confirmed', ['hi', '\r']],
  ['a prompt called up from the history', ['\x1b[A']],
  ['a slash command, whose menu may be open', ['/model', '\r']],
])('%s is unsent input', (_name, keys) => {
  expect(hasUnsentInput(keys.reduce(typeInto, NO_INPUT))).toBe(true)
})

test.each([
  ['focus and mouse reports', ['\x1b[I', '\x1b[<64;10;5M', '\x1b[O']],
  ["the terminal's answer about a colour", ['\x1b]11;rgb:0000/0000/0000\x1b\\']],
  ['Shift+Tab, Esc and Enter', ['\x1b[Z', '\x1b', '\r']],
  ['text that was deleted', ['a😀', '\x7f\x7f']],
  ['text that was cleared', ['a\x1b\rb', '\x03']],
  ['a menu that was closed', ['/model', '\r', '\x1b']],
  ['a shell command that was run', ['!ls', '\r']],
])('%s leave none', (_name, keys) => {
  expect(hasUnsentInput(keys.reduce(typeInto, NO_INPUT))).toBe(false)
})
