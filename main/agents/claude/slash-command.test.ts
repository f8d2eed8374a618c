import { expect, test } from 'vitest'
import { commandName } from './slash-command'

test.each([
  ['/compact', '/compact'],
  ['/compact keep\nthe plan', '/compact'],
  ['/wavedeck:roles show', '/wavedeck:roles'],
  ['/usr/bin/env is missing', undefined],
  ['/index.html is blank', undefined],
  ['Run /compact', undefined],
  ['!rm -rf build', undefined],
  [`/checkout ${'fails '.repeat(100)}`, undefined],
])('%j is the command %s', (message, name) => {
  expect(commandName(message)).toBe(name)
})
