import { z } from 'zod'
import type { CiCheck } from '#contract/delivery'
import { plainText } from '../../../system/text'
import { LOG_TAIL_CHARACTERS, text } from '../answers'
import { overallState } from '../checks'
import { Declined } from '../cli'
import { project, type GitLabApi } from './api'

export const pipelineSchema = z.object({
  id: z.number(),
  project_id: z.number(),
  sha: z.string(),
  ref: z.string(),
  status: z.string(),
  web_url: z.string(),
  yaml_errors: text,
})
type Pipeline = z.infer<typeof pipelineSchema>

const jobSchema = z.object({
  name: z.string(),
  stage: z.string(),
  status: z.string(),
  allow_failure: z.boolean(),
  web_url: z.string(),
  failure_reason: text,
  downstream_pipeline: pipelineSchema.nullish(),
})

/** Any other status is one of waiting or running. */
const STATES: Record<string, CiCheck['state']> = {
  success: 'passed',
  failed: 'failed',
  canceled: 'cancelled',
  canceling: 'cancelled',
  skipped: 'skipped',
}

/** GitLab nests child pipelines two deep. */
const DEEPEST = 2

/** After a push, a merge request names its earlier pipeline until there is a new one. */
export async function isPipelineOf(api: GitLabApi, pipeline: Pipeline, head: string) {
  if (pipeline.sha === head || /^refs\/merge-requests\/\d+\/train$/.test(pipeline.ref)) return true
  if (!/^refs\/merge-requests\/\d+\/merge$/.test(pipeline.ref)) return false
  const route = `${project(pipeline.project_id)}/repository/commits/${pipeline.sha}`
  const merge = await api.get(route, z.object({ parent_ids: z.array(z.string()) }))
  return merge.parent_ids.includes(head)
}

export async function readChecks(api: GitLabApi, pipeline: Pipeline): Promise<CiCheck[]> {
  const checks = await readJobs(api, pipeline, [])
  const state = STATES[pipeline.status] ?? 'pending'
  const ofJobs = overallState(checks)
  if (state === ofJobs || ofJobs === 'failed') return checks
  // A fault in its file, or a status that another CI has posted, belongs to no job.
  const { web_url: url, yaml_errors: description } = pipeline
  return [...checks, { name: 'Pipeline', state, url, description }]
}

/** A job that was retried is listed once, by its last try. */
async function readJobs(api: GitLabApi, pipeline: Pipeline, parents: string[]): Promise<CiCheck[]> {
  const route = `${project(pipeline.project_id)}/pipelines/${pipeline.id}`
  const list = (kind: string) =>
    api.list(`${route}/${kind}`, jobSchema).catch((error: unknown) => {
      // A project may show its pipelines' results, and keep their jobs to its members.
      if (error instanceof Declined && /\b40[34]\b/.test(error.output)) return []
      throw error
    })
  const [jobs, triggers] = await Promise.all([list('jobs'), list('bridges')])

  const checks: CiCheck[] = []
  for (const job of [...jobs.toReversed(), ...triggers.toReversed()]) {
    const child = job.downstream_pipeline
    const isOwnChild = child?.project_id === pipeline.project_id && parents.length < DEEPEST
    const state = stateOf(job)
    // A trigger job has no log, so the jobs of its child pipeline are read.
    const inner =
      isOwnChild && state === 'failed' ? await readJobs(api, child, [...parents, job.name]) : []
    const name = [...parents, job.stage, job.name].join(' / ')
    if (overallState(inner) === 'failed') checks.push(...inner)
    else checks.push({ name, state, url: job.web_url, description: job.failure_reason })
  }
  return checks
}

/** A job that may fail holds nothing up, whether it has failed or waits to be started by hand. */
function stateOf({ status, allow_failure: mayFail }: z.infer<typeof jobSchema>): CiCheck['state'] {
  if (mayFail && ['failed', 'manual', 'canceled'].includes(status)) return 'skipped'
  return STATES[status] ?? 'pending'
}

const TIDYING_UP = /section_start:\d+:(after_script|upload_artifacts_on_failure|cleanup_file_var)/
const SECTION_MARK = /section_(start|end):\d+:[\w.-]+(\[[^\]\n]*\])?\r/g
/** A time, the stream, and a plus where the line goes on from the one before. */
const LINE_HEADER = /^\d{4}-\d\d-\d\dT[\d:.]+Z [\da-f]{2}[OE][ +]/gm

/** The end of a job's own script, and the runner's last word on it. */
export function failingPart(log: string): string {
  const tidying = log.search(TIDYING_UP)
  const script = (tidying < 0 ? log : log.slice(0, tidying)).slice(-LOG_TAIL_CHARACTERS)
  const verdict = tidying < 0 ? '' : (/ERROR: Job failed.*/.exec(log.slice(tidying))?.[0] ?? '')
  const lines = `${script.replace(LINE_HEADER, '').replace(SECTION_MARK, '')}\n${verdict}`
  return plainText(lines).replace(/\n{3,}/g, '\n\n')
}
