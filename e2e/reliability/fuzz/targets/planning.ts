import { planningSchema } from '#contract/planning'
import { whatIsOpen } from '../../../../main/gate/planning/requirement'
import { parsePlanning } from '../../../../main/specs/planning/parse'
import { damagedFile, samplesOf, textOf } from '../target'

const SAMPLES = samplesOf('planning')

export const planning = {
  generate: (random) => ({ file: damagedFile(SAMPLES, random) }),

  /** No planning file that is text may be refused. */
  check({ file }) {
    const text = textOf(file)
    if (text === undefined) return false
    whatIsOpen(planningSchema.parse(parsePlanning(text)), 'task_plan.md')
    return true
  },
}
