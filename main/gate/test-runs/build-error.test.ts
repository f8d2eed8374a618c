import { expect, test } from 'vitest'
import { looksLikeBuildError } from './build-error'
import { project } from './testing/project'

test.each([
  ['node a.js', 'let a b', true],
  ['node a.js', "require('./missing')", true],
  ['node a.js', "require('assert').equal(1, 2)", false],
  ['node a.js', 'null.length', false],
  ['python3 a.py', 'def a(:', true],
  ['python3 a.py', 'from os import missing', true],
  ['python3 a.py', 'assert 1 == 2', false],
])('`%s` on %j', async (command, source, expected) => {
  const { code, output } = await project({ [command.split(' ')[1]]: source }).run(command)
  expect(code).toBe(1)
  expect(looksLikeBuildError(output), output).toBe(expected)
})

test.each([
  ["src/a.ts(1,7): error TS2322: Type 'string' is not assignable to type 'number'.", true],
  ['b/b_test.go:3:26: declared and not used: x', true],
  ['error[E0308]: mismatched types', true],
  ["a.c:1:9: error: expected ';' before '}' token", true],
  ['\x1b[31m✖ 1 problem (1 error, 0 warnings)\x1b[39m', true],
  ['    a_test.go:4: got 1, want 2', false],
  ['FAIL: reports a SyntaxError for bad input', false],
])('%j', (output, expected) => {
  expect(looksLikeBuildError(output)).toBe(expected)
})
