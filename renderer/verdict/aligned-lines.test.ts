import { expect, test } from 'vitest'
import { alignLines, type Line } from './aligned-lines'

function drawn(line?: Line) {
  if (!line) return null
  const text = line.parts.map(({ text, isMarked }) => (isMarked ? `[${text}]` : text)).join('')
  return line.isChanged ? `*${text}` : text
}

const rows = (before: string, after: string) =>
  alignLines(before, after).map((row) => [drawn(row.before), drawn(row.after)])

test('a changed line stands beside its replacement, with the differing words marked', () => {
  expect(rows('a\r\nequal(x, 3)\r\ngone\r\nb', 'a\nequal(x, 4)\nb\nnew')).toEqual([
    ['a', 'a'],
    ['*equal(x, [3])', '*equal(x, [4])'],
    ['*gone', null],
    ['b', 'b'],
    [null, '*new'],
  ])
})

test('a deleted text has nothing beside it', () => {
  expect(rows('one\ntwo', '')).toEqual([
    ['*one', null],
    ['*two', null],
  ])
})
