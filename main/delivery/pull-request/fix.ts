import type { CiCheck, PullRequest, Remark } from '#contract/delivery'
import { msg, type Message } from '#contract/message'
import type { Params, Result } from '#contract/requests'
import template from '../../../resources/prompts/delivery/pull-request-feedback.md?raw'
import { badInput, messageOf, refusal } from '../../system/problem'
import { fenced, fillTemplate, oneLine, plainText, startOf } from '../../system/text'
import type { DeliveryContext } from '../context'
import { targetOf } from '../naming'
import { byTask, ownerOf } from '../owner'
import { gitHubOf, refreshPullRequest } from './follow'
import type { GitHub } from './github'

/** Enough for a test runner's summary and its last failures. */
const LOG_CHARACTERS = 8000
const REMARK_CHARACTERS = 8000
const TIMESTAMP = /^\uFEFF?\d{4}-\d\d-\d\dT[\d:.]+Z ?/gm

type Options = Omit<Params<'pr.fix'>, 'project' | 'change'>

/** Passes what CI and reviewers said to the agents that it concerns, in one message each. */
export async function passOnFeedback(
  context: DeliveryContext,
  options: Options,
): Promise<Result<'pr.fix'>> {
  const { change, record, agents } = context
  const pullRequest = await refreshPullRequest(context)
  if (!pullRequest)
    throw refusal(msg('pr.none'), msg('pr.none.remedy', { target: targetOf(change) }))
  const { checks, remarks } = choose(pullRequest, options)
  const gitHub = await gitHubOf(context)
  const general = options.task ? change.task(options.task).id : await ownerOf(context)

  const items: { task: string; text: string; remark?: string }[] = []
  for (const check of checks)
    items.push({ task: general, text: await describeCheck(gitHub, pullRequest, check) })
  for (const remark of remarks) {
    const { path, line } = remark
    const task = path ? await ownerOf(context, { path, line: line ?? undefined }) : general
    items.push({ task, text: describeRemark(remark), remark: remark.id })
  }

  const batches = byTask(change, items)
  for (const [task, batch] of batches) {
    const feedback = batch.map(({ text }) => text).join('\n\n')
    await agents.message(task, fillTemplate(template, { url: pullRequest.url, feedback }))
    const sentAt = new Date().toISOString()
    const mark = (remark: Remark) =>
      batch.some((item) => item.remark === remark.id) ? { ...remark, sentAt } : remark
    record.update(({ pullRequest: now }) => ({
      pullRequest: now && { ...now, remarks: now.remarks.map(mark) },
    }))
  }
  return { tasks: [...new Set(items.map(({ task }) => task))], count: items.length }
}

function choose({ checks, remarks }: PullRequest, named: Options) {
  const failed = checks.filter(({ state }) => state === 'failed')
  if (!named.checks && !named.remarks)
    return { checks: failed, remarks: remarks.filter(({ sentAt }) => sentAt === null) }

  const missing = (what: Message): never => {
    const remedy = msg('pr.seeStatus')
    throw badInput({ message: msg('pr.lacks', { what }), remedy })
  }
  return {
    checks: (named.checks ?? []).map(
      (name) =>
        failed.find((check) => check.name === name) ?? missing(msg('pr.failingCheck', { name })),
    ),
    remarks: (named.remarks ?? []).map(
      (id) => remarks.find((remark) => remark.id === id) ?? missing(msg('pr.comment', { id })),
    ),
  }
}

async function describeCheck(gitHub: GitHub, { url }: PullRequest, check: CiCheck) {
  const heading = `### The check "${oneLine(check.name)}" failed\n\n${oneLine(check.url)}`
  try {
    const log = await gitHub.log(url, check.url)
    const said = log === undefined ? plainText(check.description) : failingPart(log)
    return said ? `${heading}\n\n${fenced(said)}` : heading
  } catch (error) {
    // Logs expire. The agent can still run the check itself.
    return `${heading}\n\nIts log could not be read: ${oneLine(messageOf(error))}`
  }
}

/** What led up to a job's last error. After it comes only the runner's tidying up. */
function failingPart(log: string): string {
  const error = log.lastIndexOf('##[error]')
  const end = error < 0 ? -1 : log.indexOf('\n', error)
  const tail = log.slice(0, end < 0 ? undefined : end).slice(-4 * LOG_CHARACTERS)
  return plainText(tail).replace(TIMESTAMP, '').slice(-LOG_CHARACTERS)
}

function describeRemark({ author, path, line, text }: Remark): string {
  const place = path ? ` on ${oneLine(path)}${line ? `, line ${line}` : ''}` : ''
  return `### ${oneLine(author)} commented${place}\n\n${fenced(startOf(plainText(text), REMARK_CHARACTERS))}`
}
