import type { CiCheck, PullRequest, Remark } from '#contract/delivery'
import { msg, type Message } from '#contract/message'
import type { Problem } from '#contract/problem'
import type { Params, Result } from '#contract/requests'
import template from '../../../resources/prompts/delivery/pull-request-feedback.md?raw'
import { hideSecretsIn } from '../../gate/secrets/leaks'
import { readFileAt } from '../../git/changed-files'
import { resolveCommit } from '../../git/refs'
import { badInput, errorMessage, explained, messageOf, refusal } from '../../system/problem'
import { fenced, fillTemplate, oneLine, plainText, startOf } from '../../system/text'
import type { DeliveryContext } from '../context'
import type { Forge } from '../forge/forge'
import { visibleText } from '../issues/quote'
import { targetOf } from '../naming'
import { byTask, ownerOf } from '../owner'
import { findExcerpt, linesOf } from '../review/diff'
import { refreshPullRequest } from './follow'
import { forgeOf } from './route'

/** Enough for a test runner's summary and its last failures. */
const LOG_CHARACTERS = 8000
const REMARK_CHARACTERS = 8000

type Options = Omit<Params<'pr.fix'>, 'project' | 'change'>

/** Passes what CI and reviewers said to the agents that it concerns, in one message each. */
export async function passOnFeedback(
  context: DeliveryContext,
  options: Options,
): Promise<Result<'pr.fix'>> {
  const { repository, services, change, record, agents } = context
  const pullRequest = await refreshPullRequest(context)
  if (!pullRequest)
    throw refusal(msg('pr.none'), msg('pr.none.remedy', { target: targetOf(change) }))
  if (pullRequest.state === 'closed' && !options.checks && !options.remarks)
    throw refusal(msg('pr.closed', { url: pullRequest.url }), msg('pr.closed.remedy'))
  const { checks, remarks } = choose(pullRequest, options)
  const { forge } = await forgeOf(context)
  const general = options.task ? change.task(options.task).id : await ownerOf(context)

  const items: { task: string; text: string; remark?: string }[] = []
  const warnings: Problem[] = []
  for (const check of checks) {
    const { text, warning } = await describeCheck(forge, check)
    items.push({ task: general, text })
    if (warning) warnings.push(warning)
  }
  for (const remark of remarks) {
    const { path } = remark
    const { line, excerpt } = await placeRemark(context, remark, pullRequest.head)
    const task = path ? await ownerOf(context, { path, line }) : general
    items.push({ task, text: describeRemark(remark, line, excerpt), remark: remark.id })
  }

  const batches = byTask(change, items)
  for (const [task, batch] of batches) {
    const said = batch.map(({ text }) => text).join('\n\n')
    const [feedback = ''] = await hideSecretsIn(repository, services.settings.config, [said])
    await agents.message(task, fillTemplate(template, { url: pullRequest.url, feedback }))
    const sentAt = new Date().toISOString()
    const mark = (remark: Remark) =>
      batch.some((item) => item.remark === remark.id) ? { ...remark, sentAt } : remark
    record.update(({ pullRequest: now }) => ({
      feedbackHead: pullRequest.head,
      pullRequest: now && { ...now, remarks: now.remarks.map(mark) },
    }))
  }
  const withheld = pullRequest.remarks.filter(
    (remark) => remark.withheld && !remark.sentAt && !remarks.includes(remark),
  )
  const tasks = [...new Set(items.map(({ task }) => task))]
  return { tasks, count: items.length, withheld: withheld.length, warnings }
}

function choose({ checks, remarks }: PullRequest, named: Options) {
  const failed = checks.filter(({ state }) => state === 'failed')
  const isDue = ({ sentAt, withheld }: Remark) =>
    sentAt === null && (withheld === null || (withheld === 'outsider' && named.fromAnyone))
  if (!named.checks && !named.remarks) return { checks: failed, remarks: remarks.filter(isDue) }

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

async function describeCheck(
  forge: Forge,
  check: CiCheck,
): Promise<{ text: string; warning?: Problem }> {
  const name = oneLine(check.name)
  const heading = `### The check "${name}" failed\n\n${oneLine(check.url)}`
  try {
    const log = await forge.failureLog(check)
    const said = (log?.trim() || plainText(check.description)).slice(-LOG_CHARACTERS)
    return { text: said ? `${heading}\n\n${fenced(said)}` : heading }
  } catch (error) {
    // Logs expire. The agent can still run the check itself.
    return {
      text: `${heading}\n\nIts log could not be read: ${oneLine(messageOf(error))}`,
      warning: {
        code: 'environment',
        ...explained('pr.noLog', { name, why: errorMessage(error) }),
      },
    }
  }
}

/** A forge counts lines in what was pushed, and the work may have moved them since. */
async function placeRemark(
  { repository, change }: DeliveryContext,
  { path, line }: Remark,
  pushed: string,
): Promise<{ line?: number; excerpt?: string }> {
  if (!path || !line) return {}
  if (!(await resolveCommit(repository, pushed))) return { line }
  const read = async (commit: string) => linesOf((await readFileAt(repository, commit, path)) ?? '')
  const excerpt = (await read(pushed))[line - 1]
  if (excerpt === undefined) return { line }
  return { line: findExcerpt(await read(`refs/heads/${change.branch}`), excerpt, line), excerpt }
}

function describeRemark({ author, path, text }: Remark, line?: number, excerpt?: string): string {
  const place = path ? ` on ${oneLine(path)}${line ? `, line ${line}` : ''}` : ''
  const said = fenced(startOf(visibleText(text), REMARK_CHARACTERS))
  const gone =
    excerpt && !line
      ? `\n\nIt is about this line, which has changed since:\n\n${fenced(oneLine(excerpt))}`
      : ''
  return `### ${oneLine(author)} commented${place}\n\n${said}${gone}`
}
