import { z } from 'zod'
import type { CiCheck } from '#contract/delivery'
import { plainText } from '../../../system/text'
import { LOG_TAIL_CHARACTERS, text } from '../answers'

export const CHECK_FIELDS = `
  ... on CheckRun {
    name conclusion startedAt detailsUrl
    checkSuite { app { slug } workflowRun { event createdAt workflow { name } } }
  }
  ... on StatusContext { context state createdAt targetUrl description }`

const runSchema = z.object({
  event: z.string(),
  createdAt: z.string(),
  workflow: z.object({ name: z.string() }),
})

/** A check run has a name and a conclusion. The older commit status has a context and a state. */
export const checkSchema = z.object({
  name: text,
  conclusion: text,
  startedAt: text,
  detailsUrl: text,
  checkSuite: z
    .object({ app: z.object({ slug: z.string() }).nullish(), workflowRun: runSchema.nullish() })
    .nullish(),
  context: text,
  state: text,
  createdAt: text,
  targetUrl: text,
  description: text,
})
type Check = z.infer<typeof checkSchema>

const STATES: Record<string, CiCheck['state']> = {
  '': 'pending',
  PENDING: 'pending',
  EXPECTED: 'pending',
  STALE: 'pending',
  SUCCESS: 'passed',
  NEUTRAL: 'skipped',
  SKIPPED: 'skipped',
  CANCELLED: 'cancelled',
}

/** Sorts after any time. */
const NOT_YET = '~'

/** A commit keeps the checks of every run. As in `gh pr checks`, only the newest of each name, workflow and event counts. */
export function currentChecks(all: Check[]): CiCheck[] {
  const runOf = ({ checkSuite }: Check) => checkSuite?.workflowRun
  const sourceOf = (check: Check) =>
    JSON.stringify([check.checkSuite?.app?.slug, runOf(check)?.workflow.name, runOf(check)?.event])
  const queuedAt = (check: Check) => runOf(check)?.createdAt ?? ''
  const startedAt = (check: Check) =>
    check.startedAt || check.createdAt || (check.conclusion ? '' : NOT_YET)
  const ageOf = (check: Check) => `${queuedAt(check)}|${startedAt(check)}`

  const newest = new Map<string, Check>()
  const lastRuns = new Map<string, string>()
  for (const check of all) {
    const source = sourceOf(check)
    const key = JSON.stringify([source, check.name, check.context])
    const rival = newest.get(key)
    if (!rival || ageOf(check) >= ageOf(rival)) newest.set(key, check)
    if (queuedAt(check) > (lastRuns.get(source) ?? '')) lastRuns.set(source, queuedAt(check))
  }
  // A run that was cancelled early has jobs that no later run repeats, such as a matrix that was never expanded.
  const isSuperseded = (check: Check) =>
    check.conclusion === 'CANCELLED' && queuedAt(check) < (lastRuns.get(sourceOf(check)) ?? '')
  const current = [...newest.values()].filter((check) => !isSuperseded(check))

  const nameOf = (check: Check) =>
    [runOf(check)?.workflow.name, check.name, check.context].filter(Boolean).join(' / ')
  const names = current.map(nameOf)
  return current.map((check) => {
    const name = nameOf(check)
    const isShared = names.indexOf(name) !== names.lastIndexOf(name)
    const source = runOf(check)?.event ?? check.checkSuite?.app?.slug
    return {
      name: isShared && source ? `${name} (${source})` : name,
      // Whatever else it ended with, such as a timeout, it did not pass.
      state: STATES[check.conclusion || check.state] ?? 'failed',
      url: check.detailsUrl || check.targetUrl,
      description: check.description,
    }
  })
}

const TIMESTAMP = /^\uFEFF?\d{4}-\d\d-\d\dT[\d:.]+Z ?/gm

/** What led up to a job's last error. After it comes only the runner's tidying up. */
export function failingPart(log: string): string {
  const error = log.lastIndexOf('##[error]')
  const end = error < 0 ? -1 : log.indexOf('\n', error)
  const tail = log.slice(0, end < 0 ? undefined : end).slice(-LOG_TAIL_CHARACTERS)
  return plainText(tail).replace(TIMESTAMP, '')
}
