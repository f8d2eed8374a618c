import { msg, type Message } from '#contract/message'
import type { Params, Result } from '#contract/requests'
import { assertNoLeaks, hideSecretsIn } from '../../gate/secrets/leaks'
import type { CommitRange } from '../../git/changed-files'
import { subjectOf } from '../../git/commit-log'
import { resolveCommit } from '../../git/refs'
import { listRemotes } from '../../git/remote/remotes'
import { CommitWording } from '../../merge/commit-wording'
import { OwnWork } from '../../merge/own-work'
import { explained, refusal } from '../../system/problem'
import { oneLine } from '../../system/text'
import { recordDelivery } from '../../tasks/lineage'
import { rememberRemotes, remotesOf } from '../../tasks/remotes'
import { describeResult } from '../check-result'
import type { DeliveryContext } from '../context'
import { HistoryWriter, styleOf } from '../history/write'
import { closes } from '../issues/closing'
import { linkedKind, linkedReferences } from '../issues/linked'
import { followUpName, targetOf, titleOf } from '../naming'
import { assertFinished, prove } from '../readiness'
import { readWork } from '../review/work-range'
import { workBranchOf } from '../standing'
import { commitLeftovers } from '../worktree-work'
import { withOurPart, writeBody } from './body'
import { readAfterPush } from './follow'
import { checkedMetadata } from './metadata'
import { findUnpushed, propose } from './proposal'
import { readRemoteSide, push, usualBase } from './remote-side'
import { findPullRequest, routeOf } from './route'
import { isPushedAsItIs } from './their-commits'

type Options = Omit<Params<'pr.open'>, 'project' | 'change'>

export async function previewPullRequest(
  context: DeliveryContext,
  options: Omit<Params<'pr.preview'>, 'project' | 'change'>,
): Promise<Result<'pr.preview'>> {
  const { repository, change, services, record } = context
  const { config } = services.settings
  const { commit } = await workBranchOf(context)
  const work = await readWork(context, null)
  if (!work || work.entries.length === 0)
    throw refusal(msg('pr.noChanges', { branch: change.branch }))
  const { pullRequest } = record.read()
  const open = pullRequest?.state === 'open' ? pullRequest : undefined
  const remotes = await remotesOf(repository, config, change, options)
  const base = options.base ?? open?.base ?? (await usualBase(context, remotes))
  return {
    title: options.title ?? open?.title ?? (await defaultTitle(context)),
    body: await writeBody(context, (await sinceMerge(context, commit)) ?? work.range),
    ...remotes,
    remotes: await listRemotes(repository),
    base: base ?? null,
    isDraft: open?.isDraft ?? config.pr.draft,
    unpushed: (await findUnpushed(context, remotes, commit, base))?.count ?? 0,
  }
}

/** What is new since its last pull request was merged. The user's branch may not have that merge yet. */
async function sinceMerge(
  { repository, change, record }: DeliveryContext,
  head: string,
): Promise<CommitRange | undefined> {
  const { pullRequest } = record.read()
  const target =
    pullRequest?.state === 'merged' && (await resolveCommit(repository, pullRequest.head))
  if (!target) return undefined
  const { tree, conflicts } = await (
    await OwnWork.read(repository, change, { target, head })
  ).merge()
  return conflicts.length === 0 ? { base: target, head: tree } : undefined
}

/** Everything that can be checked is checked before the push, which cannot be taken back. */
export async function openPullRequest(
  context: DeliveryContext,
  options: Options,
  signal: AbortSignal,
): Promise<Result<'pr.open'>> {
  const { repository, change, services, agents, record } = context
  const { config } = services.settings
  await workBranchOf(context)
  // A change's branch holds only finished tasks, so it can be pushed while others run.
  const owner = change.branchOwner
  if (owner && agents.isUnderWay(owner.id))
    throw refusal(msg('task.underWay', { task: owner.id }), msg('task.waitOrStop'))
  assertFinished(context, options)
  const route = await routeOf(context, options)
  const { forge } = route
  const found = await findPullRequest(route)
  const existing = found?.isOpen ? found : undefined
  const [given] = await hideSecretsIn(repository, config, options.title ? [options.title] : [])
  const title = oneLine(given ?? (await defaultTitle(context)))
  const guesses = !existing && config.pr.autoLabels
  const metadata = await checkedMetadata(
    route,
    options,
    guesses ? { title, kind: linkedKind(repository.folder, change) } : undefined,
  )

  await commitLeftovers(context)
  const { commit: head } = await workBranchOf(context)
  const wanted = options.base ?? existing?.base ?? (await usualBase(context, route.remotes))
  const side = await readRemoteSide(context, route, wanted)
  const { base, tip, pushed } = side
  const writer = await HistoryWriter.open(context, signal)
  const proposal = await propose(context, writer, side, {
    ...options,
    head,
    style: styleOf(options),
  })
  const { fork, onto } = proposal
  let { commit } = proposal
  const assertClean = () =>
    assertNoLeaks(
      repository,
      { branch: change.remoteBranch, base: tip, head: commit, others: pushed ? [pushed] : [] },
      config,
    )
  await assertClean()
  const explain = (result: Message) =>
    explained('pr.checkFailed', { result, target: targetOf(change) })
  const checked = options.skipChecks ? undefined : await prove(context, commit, explain, signal)
  if (checked && !isPushedAsItIs(context) && commit !== pushed) {
    commit = await writer.withTree(commit, checked.tree, { isOurs: commit !== head })
    if (commit !== proposal.commit) await assertClean()
  }
  // Someone who took "Closes" out of the description wants that issue to stay open.
  const keptOpen = existing
    ? record.read().closing.filter((issue) => !closes(existing.body, issue))
    : []
  const ours = await writeBody(context, { base: fork, head: commit }, keptOpen)
  const request = { ...metadata, body: withOurPart(existing?.body ?? '', ours) }

  signal.throwIfAborted()
  recordDelivery(change, { head, onto, commit })
  record.update(() => ({ isPushing: true }))
  await push(context, route, commit)
  rememberRemotes(change, options)
  if (existing) {
    const edit = { title: options.title && title, base: options.base }
    await forge.update(existing.url, { ...request, ...edit })
  }
  const draft = options.draft ?? config.pr.draft
  const url =
    existing?.url ?? (await forge.create({ ...request, head: route.head, base, title, draft }))
  const closing = linkedReferences(repository.folder, change).filter((issue) => closes(ours, issue))
  record.update(() => ({ isPushing: false, closing: [...closing, ...keptOpen] }))
  return {
    ...(await readAfterPush(context, forge, {
      url,
      replaced: pushed === commit ? undefined : pushed,
    })),
    isNew: !existing,
    verdict: await describeResult(context, commit),
  }
}

/** A forge names a squash after the title, so it follows the repository's convention. */
async function defaultTitle({
  repository,
  services,
  change,
  record,
}: DeliveryContext): Promise<string> {
  const wording = await CommitWording.read(repository, services.settings.config)
  const id = targetOf(change)
  const [headline = ''] = await wording.hide([change.headline ?? ''])
  const title = titleOf({ name: change.name, headline: headline || null })
  const [message = ''] = await wording.ours({
    name: record.read().pullRequest?.state === 'merged' ? followUpName(title) : title,
    id,
    change: id,
    type: linkedKind(repository.folder, change)?.type,
  })
  return subjectOf(message)
}
