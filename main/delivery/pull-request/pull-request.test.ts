import { expect, test } from 'vitest'
import { withOurPart } from './body'
import { describeExports, describeFiles } from './describe-contract'
import { hostedName } from './github'
import { guessLabel } from './labels'
import { inert } from './markdown'
import { statusSchema, toPullRequest } from './status'

test.each([
  ['https://github.com/acme/widgets.git', 'github.com/acme/widgets'],
  ['https://me:token@git.example.com/acme/my.app/', 'git.example.com/acme/my.app'],
  ['git@github.com:acme/widgets.git', 'github.com/acme/widgets'],
  ['ssh://git@git.example.com:2222/acme/widgets', 'git.example.com/acme/widgets'],
  ['git@work:acme/widgets.git', undefined],
  ['/srv/acme/widgets.git', undefined],
])('the repository at %s', (address, expected) => {
  expect(hostedName(address)).toBe(expected)
})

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

test('CI has failed if any check has, and passes only once all have ended', () => {
  const ci = (...statusCheckRollup) => {
    const fields = {
      number: 1,
      url: '',
      title: '',
      state: 'OPEN',
      isDraft: false,
      baseRefName: '',
      headRefOid: '',
    }
    return toPullRequest(
      { ...statusSchema.parse({ ...fields, statusCheckRollup }), lineComments: [] },
      null,
    ).ci
  }
  expect(ci()).toBe('none')
  expect(ci({ conclusion: 'SUCCESS' }, { conclusion: 'SKIPPED' })).toBe('passed')
  expect(ci({ conclusion: 'SUCCESS' }, { state: 'PENDING' })).toBe('pending')
  expect(ci({ conclusion: '' }, { conclusion: 'TIMED_OUT' })).toBe('failed')
  expect(ci({ state: 'ERROR' })).toBe('failed')
})

test('a title links to nothing, closes no issue and is no formula', () => {
  expect(inert('Fixes https://host.test/a/b/issues/1, GH-2, www.host.test, $x$')).toBe(
    'Fixes https:&#8203;//host.test/a/b/issues/1, GH&#8203;-2, www&#8203;.host.test, \\$x\\$',
  )
})
