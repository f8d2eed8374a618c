import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { specDocuments } from '../specs/library'
import { writeTextFile } from '../specs/text-file'
import { ProblemError } from '../system/problem'
import { english } from '../system/testing/english'
import { scratchFolder, writeFile } from '../system/testing/scratch'
import { mergeDeltasIn } from './deltas'

const DELTA = '## ADDED Requirements\n### Requirement: New\nIt SHALL.\n#### Scenario: Usual\n- ok\n'

test('a delta goes into the spec that exists, whatever its case, and a linked one is refused', () => {
  const root = scratchFolder()
  const change = path.join(root, '.cc-spec/changes/x')
  writeFile(path.join(root, '.cc-spec/specs/a/Spec.md'), '# A\n\n## Requirements\n')
  writeFile(path.join(change, 'specs/a/spec.md'), DELTA)
  fs.symlinkSync(path.join(change, 'specs/a'), path.join(change, 'specs/b'))

  expect(english(mergeDeltasIn(root, change))).toMatchObject({
    specs: [{ path: '.cc-spec/specs/a/Spec.md' }],
    problems: [{ file: '.cc-spec/changes/x/specs/b', message: expect.stringContaining('a link') }],
  })
})

test("OpenSpec's specs are the project's, and those that were stored before stay in use", () => {
  const root = scratchFolder()
  const change = path.join(root, '.cc-spec/changes/x')
  for (const spec of ['openspec/specs/a', '.cc-spec/specs/a', '.cc-spec/specs/b'])
    writeFile(path.join(root, spec, 'spec.md'), '# A\n\n## Requirements\n')
  for (const name of ['a', 'b', 'c']) writeFile(path.join(change, `specs/${name}/spec.md`), DELTA)

  const stored = ['openspec/specs/a/spec.md', '.cc-spec/specs/b/spec.md']
  const { specs, warnings } = mergeDeltasIn(root, change)
  expect(specs.map((spec) => spec.path)).toEqual([...stored, 'openspec/specs/c/spec.md'])
  expect(warnings).toMatchObject([{ file: '.cc-spec/specs/a/spec.md' }])
  expect(specDocuments(root).map((spec) => spec.path)).toEqual(stored)
})

test("a link in OpenSpec's specs does not let a write out of them", () => {
  const root = scratchFolder()
  writeFile(path.join(root, 'src/spec.md'), 'mine')
  writeTextFile(root, 'openspec/specs/a/spec.md', 'new')
  fs.symlinkSync(path.join(root, 'src'), path.join(root, 'openspec/specs/b'))
  for (const file of ['openspec/specs/b/spec.md', 'openspec/project.md'])
    expect(() => writeTextFile(root, file, 'new')).toThrow(ProblemError)
  expect(fs.readFileSync(path.join(root, 'src/spec.md'), 'utf8')).toBe('mine')
})
