import assert from 'node:assert/strict'
import { convertSource } from '../../../../main/specs/import/formats'
import { parsePlan } from '../../../../main/specs/plan/parse'
import { renderPlan } from '../../../../main/specs/plan/render'
import { damagedFile, samplesOf, textOf, unlessRefused } from '../target'

const SAMPLES = samplesOf('import')
const PATHS = ['tasks.md', '.kiro/specs/tags/tasks.md', 'openspec/changes/tags/tasks.md']

export const imports = {
  generate: (random) => ({ path: random.pick(PATHS), file: damagedFile(SAMPLES, random) }),

  check({ path, file }) {
    const text = textOf(file)
    if (text === undefined) return false
    const source = { path, files: [{ path, text }], neighbours: [] }
    const list = unlessRefused(() => convertSource(source, { projectName: 'tags' }))
    if (!list) return false
    const plan = parsePlan(renderPlan({ change: 'tags', ...list }), path)
    const counts = ({ tasks }) => tasks.map(({ id, checklist }) => [id, checklist.length]).sort()
    assert.deepEqual(counts(plan), counts(list), 'The plan has other items than the list')
    return true
  },
}
