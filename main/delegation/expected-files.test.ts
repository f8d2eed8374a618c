import path from 'node:path'
import { createTwoFilesPatch } from 'diff'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { scratchFolder, writeFile } from '../system/testing/scratch'
import { expectedFiles, shortfallsOf } from './expected-files'
import { applyHunks, parsePatch } from './patch'

const FILES = { 'a.py': 'def one():\r\n  pass\r\ndef two():\r\n  pass\r\n', 'old.txt': 'old\n' }
const codex = (body) => `*** Begin Patch\n${body}\n*** End Patch\n`

function outcomeOf(patch, earlier = []) {
  const folder = scratchFolder()
  for (const [name, text] of Object.entries(FILES)) writeFile(path.join(folder, name), text)
  const expected = expectedFiles(folder, [...earlier, { op: 'apply_patch', patch }])
  if ('misfit' in expected) return expected
  expect(shortfallsOf(folder, expected)).toHaveLength(expected.size)
  return Object.fromEntries([...expected].map(([name, file]) => [name, file && file.text]))
}

test.each([
  [
    'a hunk under a heading',
    codex('*** Update File: a.py\n@@ def two():\n-  pass\n+  return 2'),
    { 'a.py': 'def one():\n  pass\ndef two():\n  return 2\n' },
  ],
  [
    'a new file and a move',
    codex('*** Add File: b\n+b\n*** Update File: old.txt\n*** Move to: new.txt\n@@\n-old\n+new'),
    { b: 'b\n', 'old.txt': null, 'new.txt': 'new\n' },
  ],
  ['a deletion', codex('*** Delete File: old.txt'), { 'old.txt': null }],
  [
    'miscounted lines',
    '--- a/a.py\n+++ b/a.py\n@@ -9,7 +9,1 @@\n def two():\n+  # Two\n\n',
    { 'a.py': 'def one():\n  pass\ndef two():\n  # Two\n  pass\n' },
  ],
  [
    "Git's rename, and then a new file",
    'diff --git a/old.txt b/n\nrename from old.txt\nrename to n\ndiff --git a/b b/b\n--- /dev/null\n+++ b/b\n@@ -0,0 +1 @@\n+b\n',
    { 'old.txt': null, n: 'old\n', b: 'b\n' },
  ],
  ['lines that are not there', codex('*** Update File: a.py\n-absent\n+x'), { misfit: 'a.py' }],
  ['a file that is not there', codex('*** Update File: c\n-c\n+x'), { misfit: 'c' }],
])('a patch with %s', (_what, patch, outcome) => expect(outcomeOf(patch)).toEqual(outcome))

test('a patch applies to what an earlier edit wrote', () => {
  const written = { op: 'write_file', path: './c', content: 'c\n' }
  expect(outcomeOf(codex('*** Update File: c\n-c\n+d'), [written])).toEqual({ c: 'd\n' })
})

test('the diff of any two texts makes the second of the first', () => {
  const text = fc
    .array(fc.constantFrom('a\n', 'b\n', '  a\n', '\n', '- x\n', '@@\n'), { maxLength: 25 })
    .map((lines) => lines.join(''))
  const property = fc.property(text, text, fc.nat(3), (before, after, context) => {
    const patch = createTwoFilesPatch('a/f', 'b/f', before, after, '', '', { context })
    expect(applyHunks(before, parsePatch(patch)[0].hunks)).toBe(after)
  })
  fc.assert(property, { seed: 1, numRuns: 500 })
})
