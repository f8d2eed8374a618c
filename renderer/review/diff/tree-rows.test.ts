import { expect, test } from 'vitest'
import { inTreeOrder, treeRows } from './tree-rows'

const paths = [
  'README.md',
  'src/ui/parts/b10.ts',
  'src/a.ts',
  'src/ui/parts/b9.ts',
  'docs/api/x.md',
]
const files = inTreeOrder(paths.map((path) => ({ path })))
const outline = (folded) =>
  treeRows(files, new Set(folded)).map(({ depth, label }) => ' '.repeat(depth) + label)

test('folders come first, and a chain of them shares a row', () => {
  expect(outline([])).toEqual([
    'docs/api',
    ' x.md',
    'src',
    ' ui/parts',
    '  b9.ts',
    '  b10.ts',
    ' a.ts',
    'README.md',
  ])
  expect(treeRows(files, new Set()).flatMap(({ file }) => file ?? [])).toEqual(files)
})

test('a folded folder hides what is in it', () => {
  expect(outline(['src/'])).toEqual(['docs/api', ' x.md', 'src', 'README.md'])
})
