import { expect, test } from 'vitest'
import { withOurPart } from './body'
import { describeExports, describeFiles } from './describe-contract'
import { guessLabel } from './labels'
import { inert } from './markdown'

test('a label is guessed from whole words, and only if the repository has it', () => {
  const labels = ['Bug', 'enhancement', 'documentation']
  const titles = ['修复登录', 'Add a prefix to Docker tags', 'Update the docs', 'Refactor it']
  expect(titles.map((title) => guessLabel(title, labels))).toEqual([
    'Bug',
    'enhancement',
    'documentation',
    undefined,
  ])
})

test("an update keeps people's words, even if ours quote a marker", () => {
  const first = withOurPart('By hand.', 'a <!-- wavedeck:end --> b')
  expect(withOurPart(`${first}\nAfter.`, 'new')).toBe(`${withOurPart('By hand.', 'new')}\nAfter.`)
})

test('thousands of files and exports still fit in a body', () => {
  const names = Array.from({ length: 5000 }, (_, n) => `src/module-${n}.ts`)
  const files = describeFiles(
    names.map((path) => ({
      path,
      oldPath: null,
      operation: 'added',
      added: 1,
      removed: 0,
      isBinary: false,
    })),
  )
  const exports = describeExports(
    names.map((file) => ({ file, name: 'a', before: null, after: 'export const a;' })),
  )
  expect(files.length + exports.length).toBeLessThan(35_000)
  expect(files).toMatch(/^5000 files[^]*And \d+ more\.$/)
})

test('a title links to nothing, closes no issue and is no formula', () => {
  expect(inert('Fixes https://host.test/a/b/issues/1, GH-2, www.host.test, $x$, !3')).toBe(
    'Fixes https:&#8203;//host.test/a/b/issues/1, GH&#8203;-2, www&#8203;.host.test, \\$x\\$, !&#8203;3',
  )
})
