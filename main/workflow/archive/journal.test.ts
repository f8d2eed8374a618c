import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { ProjectStore } from '../../system/project-store'
import { scratchFolder, writeFile } from '../../system/testing/scratch'
import { openJournal, settleJournal } from './journal'

/** As an engine leaves things when it dies with both specs written. */
function halfDone() {
  const root = scratchFolder()
  const store = new ProjectStore(root, scratchFolder())
  const at = (name) => path.join(root, '.cc-spec', name)
  const specs = [
    { path: '.cc-spec/specs/old/spec.md', before: 'before', after: 'after' },
    { path: '.cc-spec/specs/new/spec.md', before: null, after: 'after' },
  ]
  openJournal(store, { change: 'x', id: 'A-20300101-001', folder: '2030-01-01-x', specs })
  for (const spec of specs) writeFile(path.join(root, spec.path), spec.after)
  writeFile(at('changes/x/tasks.md'), '')
  return { store, at, read: (name) => fs.readFileSync(at(name), 'utf8') }
}

test('an archive that died before its move is undone', () => {
  const { store, at, read } = halfDone()
  settleJournal(store)
  expect([read('specs/old/spec.md'), fs.existsSync(at('specs/new/spec.md'))]).toEqual([
    'before',
    false,
  ])
})

test('one that died after it is finished', () => {
  const { store, at, read } = halfDone()
  fs.mkdirSync(at('changes/archive'))
  fs.renameSync(at('changes/x'), at('changes/archive/2030-01-01-x'))
  settleJournal(store)
  expect([read('specs/old/spec.md'), read('specs/new/spec.md')]).toEqual(['after', 'after'])
  expect(read('id-map.yaml')).toContain('A-20300101-001')
})
