import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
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
