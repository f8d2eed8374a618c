import { expect, test } from 'vitest'
import { addedLines, findDroppedHunks } from './dropped-hunks'

const TOP = 'const unit = 1024\n\nfunction parse(text) {\n  return Number(text) * unit\n}\n'
const HALF = '\nfunction half(size) {\n  return size / 2\n}\n'
const TWICE = '\nfunction twice(size) {\n  return size * 2\n}\n'
const APPENDED = [TOP, TOP + HALF, TOP + TWICE]

function dropped([ancestor, side, other], result) {
  return findDroppedHunks({ ancestor, side, other, result })
    .filter((hunk) => !hunk.isAmong(addedLines(ancestor, result)))
    .map(({ was, now }) => [was, now])
}

test.each(
  [
    ['the other side alone', APPENDED, TOP + TWICE, [HALF.trim(), TWICE.trim()]],
    ['neither side', APPENDED, TOP, [HALF.trim(), '']],
    ['the other side, reindented', APPENDED, TOP + TWICE.replace('  ', '\t')],
    ['the other side, with a remark', APPENDED, `${TOP}\n// Resolved the function${TWICE}`],
    ['the other value', ['limit = 10', 'limit = 20', 'limit = 30'], 'limit = 30'],
    ['the other edit of a line', ['if (a < b)', 'if (a <= b)', 'if (a < c)'], 'if (a < c)'],
    ['an edit of what was deleted', [TOP + HALF, TOP, TOP + TWICE], TOP + TWICE],
    ['a deletion of what was edited', [TOP + HALF, TOP + TWICE, TOP], TOP],
    ['the other order', ['f(a, b)', 'f(b, a)', 'f(a, b, c)'], 'f(a, b, c)'],
    [
      'a line made of the same words',
      ['', 'Use the tool', 'Use it as the main tool'],
      'Use it as the main tool',
    ],
    ['the other Chinese line', ['支持甲', '支持甲和乙', '支持甲和丙'], '支持甲和丙'],
    [
      'one conflict combined, and one not',
      [
        `use(parse)\n${TOP}`,
        `use(parse, half)\n${TOP}${HALF}`,
        `use(parse, twice)\n${TOP}${TWICE}`,
      ],
      `use(parse, half, twice)\n${TOP}${TWICE}`,
    ],
    [
      'a reset that loses a change which had no conflict',
      [TOP, TOP.replace('1024', '1000') + TWICE, TOP + TWICE],
      TOP + TWICE,
      ['const unit = 1000', 'const unit = 1024'],
    ],
  ].map(([name, versions, result, shown]) => ({ name, versions, result, shown })),
)('a side is dropped by $name', ({ versions, result, shown }) => {
  expect(dropped(versions, result)).toEqual([shown ?? expect.anything()])
})

test.each([
  ['both in turn', APPENDED, TOP + HALF + TWICE],
  ['both the other way round', APPENDED, TOP + TWICE + HALF],
  ['one moved to the top', APPENDED, HALF + TOP + TWICE],
  ['one moved and adapted', APPENDED, HALF.replace('function', 'export function') + TOP + TWICE],
  ['both reformatted', APPENDED, `${TOP}function half(size) { return size / 2; }\r\n${TWICE}`],
  ['one renamed', APPENDED, TOP + TWICE + HALF.replace('half', 'halve')],
  ['both edits in one line', ['f(a)', 'f(a, b)', 'f(a, c)'], 'f(a, c, b)'],
  ['a sum of both', ['3 commands', '4 commands', '5 commands'], '6 commands'],
  ['a side that has both', ['use(a)', 'use(a, b, c)', 'use(c, a, d, b)'], 'use(c, a, d, b)'],
  ['the same lines, and more', [TOP, TOP + HALF, TOP + TWICE + HALF], TOP + TWICE + HALF],
  ['an edit of what was only reformatted', ["f('a')", '  f("a");', "f('b')"], "f('b')"],
  ['a wider deletion', ['a\nb\nc\nd', 'a\nc\nd', 'a\nd'], 'a\nd'],
  ['a deletion beside an edit', ['a\nb\nc', 'a\nc', 'a\nb\nd'], 'a\nd'],
  ['both in Chinese', ['支持甲', '支持甲和乙', '支持甲和丙'], '支持甲、乙和丙'],
])('no side is dropped by %s', (_name, [ancestor, side, other], result) => {
  expect(dropped([ancestor, side, other], result)).toEqual([])
  expect(dropped([ancestor, other, side], result)).toEqual([])
})
