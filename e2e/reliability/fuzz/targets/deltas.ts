import assert from 'node:assert/strict'
import { mergeDelta } from '../../../../main/specs/deltas/merge'
import { listRequirements } from '../../../../main/specs/deltas/outline'
import { mutateText } from '../mutate'
import { damagedFile, samplesOf, textOf, unlessRefused } from '../target'

const DELTAS = samplesOf('delta')
const SPECS = samplesOf('spec')

export const deltas = {
  generate(random) {
    const spec = random.pick(SPECS)
    const base = random.oneIn(2) ? spec : mutateText(spec, random, [...SPECS, ...DELTAS])
    return { base: random.oneIn(8) ? undefined : base, file: damagedFile(DELTAS, random) }
  },

  check({ base, file }) {
    const delta = textOf(file)
    if (delta === undefined) return false
    const request = { base, delta, baseFile: 'spec.md', deltaFile: 'delta.md', capability: 'tags' }
    const merged = unlessRefused(() => mergeDelta(request))
    if (!merged) return false

    const names = new Set(listRequirements(merged.text).map(({ name }) => name))
    for (const { kind, name } of merged.delta.operations) {
      if (kind === 'ADDED' || kind === 'MODIFIED')
        assert(names.has(name), 'A merged requirement is not in the spec')
    }
    return true
  },
}
