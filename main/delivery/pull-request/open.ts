import { msg } from '#contract/message'
import type { Params, Result } from '#contract/requests'
import { countCommits, mergeBase } from '../../git/history'
import { isAncestor, resolveCommit } from '../../git/refs'
import { askRemote, fetchBranches, pushCommit } from '../../git/remote/branches'
import { badInput, refusal } from '../../system/problem'
import { oneLine } from '../../system/text'
import { checkResult, describeResult } from '../check-result'
import type { DeliveryContext } from '../context'
import { targetOf, titleOf } from '../naming'
import { readWork } from '../review/work-range'
import { baseBranchOf, baseCommitOf, noBase, originOf, workBranchOf } from '../standing'
import { assertNoLeaks, commitLeftovers } from '../worktree-work'
import { withOurPart, writeBody } from './body'
import { gitHubOf, readPullRequest } from './follow'
import type { GitHub } from './github'
import { guessLabel } from './labels'

type Options = Omit<Params<'pr.open'>, 'project' | 'change'>

export async function previewPullRequest(
  context: DeliveryContext,
  options: Pick<Options, 'title' | 'base'>,
): Promise<Result<'pr.preview'>> {
  const { change, services, record } = context
  const { remote, draft } = services.settings.config.pr
  const { commit } = await workBranchOf(context)
  const work = await readWork(context, null)
  if (!work || work.entries.length === 0)
    throw refusal(msg('pr.noChanges', { branch: change.branch }))
  const { pullRequest } = record.read()
  const open = pullRequest?.state === 'open' ? pullRequest : undefined
  return {
    title: options.title ?? open?.title ?? titleOf(change),
    body: await writeBody(context, { base: work.range.base, head: commit }),
    remote,
    base: options.base ?? open?.base ?? (await usualBase(context)) ?? null,
    isDraft: open?.isDraft ?? draft,
    unpushed: await countUnpushed(context, commit),
  }
}

/** Whatever can be known to fail is found before the push, which cannot be taken back. */
export async function openPullRequest(
  context: DeliveryContext,
  options: Options,
  signal: AbortSignal,
): Promise<Result<'pr.open'>> {
  const { repository, change, services, agents } = context
  const { remote, draft } = services.settings.config.pr
  const { remoteBranch: branch, branchOwner: owner } = change
  await workBranchOf(context)
  if (owner && agents.isUnderWay(owner.id))
    throw refusal(msg('task.underWay', { task: owner.id }), msg('task.waitOrStop'))
  const gitHub = await gitHubOf(context)
  const found = await gitHub.find(branch)
  const existing = found?.state === 'OPEN' ? found : undefined
  const title = oneLine(options.title ?? titleOf(change))
  const labels = await chooseLabels(context, gitHub, { ...options, title }, !existing)

  await commitLeftovers(context)
  const { commit } = await workBranchOf(context)
  const wanted = options.base ?? existing?.baseRefName ?? (await usualBase(context))
  const { base, fork } = await meetRemote(context, commit, wanted)
  if (!options.withUnpushed) await assertPublishesOnlyTheWork(context, commit)
  await assertNoLeaks(context, { base: fork, head: commit })
  // A failure does not stop it, since a pull request is also a way to ask for help. Its description says so.
  if (!options.skipChecks) await checkResult(context, commit, signal)
  const ours = await writeBody(context, { base: fork, head: commit })
  const body = withOurPart(existing?.body ?? '', ours)

  await pushCommit(repository, remote, { commit, branch })
  const wishes = { body, labels, reviewers: options.reviewers ?? [] }
  if (existing)
    await gitHub.update(existing.url, {
      ...wishes,
      title: options.title && title,
      base: options.base,
    })
  const url =
    existing?.url ??
    (await gitHub.create({ ...wishes, head: branch, base, title, draft: options.draft ?? draft }))
  return {
    ...(await readPullRequest(context, gitHub, url)),
    isNew: !existing,
    verdict: await describeResult(context, commit),
  }
}

async function usualBase(context: DeliveryContext): Promise<string | undefined> {
  const { remote, base } = context.services.settings.config.pr
  const started = originOf(context.change) ?? ''
  const fromRemote = started.startsWith(`${remote}/`) ? started.slice(remote.length + 1) : undefined
  return base ?? (fromRemote === 'HEAD' ? undefined : fromRemote) ?? baseBranchOf(context)
}

async function chooseLabels(
  { services }: DeliveryContext,
  gitHub: GitHub,
  { labels = [], title }: { labels?: string[]; title: string },
  isNew: boolean,
): Promise<string[]> {
  const guesses = isNew && labels.length === 0 && services.settings.config.pr.autoLabels
  if (guesses) {
    // A label that nobody asked for is not worth failing for.
    const existing = await gitHub.labels().catch(() => [])
    return [guessLabel(title, existing) ?? []].flat()
  }
  const existing = labels.length > 0 ? await gitHub.labels() : []
  return labels.map((label) => {
    const known = existing.find((name) => name.toLowerCase() === label.toLowerCase())
    if (known) return known
    throw badInput({
      message: msg('pr.noLabel', { label }),
      remedy: msg('pr.noLabel.remedy'),
    })
  })
}

/** Learns how the remote stands, and gives the base and where the work left it. */
async function meetRemote(context: DeliveryContext, head: string, wanted: string | undefined) {
  const { repository, change, services } = context
  const { remote } = services.settings.config.pr
  const branch = change.remoteBranch
  const { commits, defaultBranch } = await askRemote(
    repository,
    remote,
    [branch, wanted ?? []].flat(),
  )
  const base = wanted ?? defaultBranch
  if (!base || base === branch) throw noBase('--base')
  if (base !== defaultBranch && !commits.has(base)) {
    const other = defaultBranch ? `\`--base ${defaultBranch}\`` : '`--base`'
    throw refusal(
      msg('pr.noBase', { remote, base }),
      msg('pr.noBase.remedy', { remote, base, other }),
    )
  }
  const pushed = commits.get(branch)
  await fetchBranches(repository, remote, pushed ? [base, branch] : [base])
  if (pushed && !(await isAncestor(repository, pushed, head))) {
    throw refusal(
      msg('pr.remoteAhead', { remote, branch }),
      msg('pr.remoteAhead.remedy', { target: targetOf(change), remote, branch }),
    )
  }
  const fork = await mergeBase(repository, `refs/remotes/${remote}/${base}`, head)
  if (!fork) throw refusal(msg('pr.unrelated', { branch, remote, base }))
  if (fork === head) throw refusal(msg('pr.alreadyMerged', { remote, base, branch }))
  return { base, fork }
}

/** The commits of the user's own branch that lie under the work, and that the remote has not seen. */
async function countUnpushed(context: DeliveryContext, head: string): Promise<number> {
  const { repository, services, record } = context
  const base = await baseCommitOf(context)
  const met = base && (await mergeBase(repository, base, head))
  // Once it has landed, the user's branch holds the work itself.
  const under = met === head ? record.read().landing?.fork : met
  if (!under || !(await resolveCommit(repository, under))) return 0
  return countCommits(repository, under, [`--remotes=${services.settings.config.pr.remote}`])
}

async function assertPublishesOnlyTheWork(context: DeliveryContext, head: string): Promise<void> {
  const count = await countUnpushed(context, head)
  if (count === 0) return
  const { remote } = context.services.settings.config.pr
  const own = (await baseBranchOf(context)) ?? msg('pr.yourBranch')
  throw refusal(
    msg('pr.unpushed', { count, branch: own, remote }),
    msg('pr.pushFirst', { branch: own }),
  )
}
