import { msg } from '#contract/message'
import type { Params, Result } from '#contract/requests'
import { assertNoLeaks, hideSecretsIn } from '../../gate/secrets/leaks'
import { readCommit } from '../../git/commit'
import { subjectOf } from '../../git/commit-log'
import { askRemote, fetchBranches, pushCommit } from '../../git/remote/branches'
import { CommitWording } from '../../merge/commit-wording'
import { badInput, refusal } from '../../system/problem'
import { oneLine } from '../../system/text'
import { recordDelivery } from '../../tasks/lineage'
import { checkResult, describeResult } from '../check-result'
import type { DeliveryContext } from '../context'
import { HistoryWriter, styleOf } from '../history/write'
import { targetOf, titleOf } from '../naming'
import { readWork } from '../review/work-range'
import { baseBranchOf, noBase, originOf, workBranchOf } from '../standing'
import { commitLeftovers } from '../worktree-work'
import { withOurPart, writeBody } from './body'
import { gitHubOf, readPullRequest } from './follow'
import type { GitHub } from './github'
import { guessLabel } from './labels'
import { findUnpushed, isPushedAsItIs, propose, type RemoteSide } from './proposal'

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
  const base = options.base ?? open?.base ?? (await usualBase(context))
  return {
    title: options.title ?? open?.title ?? (await defaultTitle(context)),
    body: await writeBody(context, work.range),
    remote,
    base: base ?? null,
    isDraft: open?.isDraft ?? draft,
    unpushed: (await findUnpushed(context, commit, base))?.count ?? 0,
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
  const { config } = services.settings
  const [given] = await hideSecretsIn(repository, config, options.title ? [options.title] : [])
  const title = oneLine(given ?? (await defaultTitle(context)))
  const labels = await chooseLabels(context, gitHub, { ...options, title }, !existing)

  await commitLeftovers(context)
  const { commit: head } = await workBranchOf(context)
  const wanted = options.base ?? existing?.baseRefName ?? (await usualBase(context))
  const side = await meetRemote(context, wanted)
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
      { branch, base: tip, head: commit, others: pushed ? [pushed] : [] },
      config,
    )
  await assertClean()
  // A failure does not stop it, since a pull request is also a way to ask for help. Its description says so.
  const checked = options.skipChecks ? undefined : await checkResult(context, commit, signal)
  if (checked && !isPushedAsItIs(context) && commit !== pushed) {
    commit = await writer.withTree(commit, checked.tree, { isOurs: commit !== head })
    if (commit !== proposal.commit) await assertClean()
  }
  const ours = await writeBody(context, { base: fork, head: commit })
  const body = withOurPart(existing?.body ?? '', ours)

  signal.throwIfAborted()
  recordDelivery(change, { head, onto, commit })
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

/** A forge names a squash after the title, so it follows the repository's convention. */
async function defaultTitle({ repository, services, change }: DeliveryContext): Promise<string> {
  const wording = await CommitWording.read(repository, services.settings.config)
  const id = targetOf(change)
  const [name = ''] = await wording.hide([change.prompt ?? ''])
  const [message = ''] = await wording.ours({
    name: titleOf({ name: change.name, prompt: name || null }),
    id,
    change: id,
  })
  return subjectOf(message)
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

async function meetRemote(
  context: DeliveryContext,
  wanted: string | undefined,
): Promise<RemoteSide> {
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
  const { id: tip } = await readCommit(repository, `refs/remotes/${remote}/${base}`)
  return { base, tip, pushed }
}
