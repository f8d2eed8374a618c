import { expect, test } from 'vitest'
import { withoutBackticks } from './with-code'

test.each([
  ['**Tests** are missing for **`parse`**.', 'Tests are missing for parse.'],
  ['缺少**边界测试**。', '缺少边界测试。'],
  ['Matches src/**/*.ts and docs/**/*.md', 'Matches src/**/*.ts and docs/**/*.md'],
  ['f(**kwargs, **options) and 2**3**2', 'f(**kwargs, **options) and 2**3**2'],
  ['Prints `**bold**`', 'Prints **bold**'],
])('%s reads as %s', (text, expected) => {
  expect(withoutBackticks(text)).toBe(expected)
})
