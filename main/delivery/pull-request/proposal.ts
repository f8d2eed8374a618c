import { msg } from '#contract/message'
import { resolvedAs } from '../../git/graft'
import { countCommits, mergeBase, treeOf } from '../../git/history'
import { mergeTrees } from '../../git/merge'
import { isAncestor, resolveCommit } from '../../git/refs'
import { OwnWork } from '../../merge/own-work'
import { refusal } from '../../system/problem'
import { someOf } from '../../system/text'
import { readLineage } from '../../tasks/lineage'
import type { Remotes } from '../../tasks/remotes'
import type { DeliveryContext } from '../context'
import type { HistoryStyle, HistoryWriter } from '../history/write'
import { targetOf } from '../naming'
import { baseBranchOf } from '../standing'
import type { RemoteSide } from './remote-side'
import { hasTheirCommits, isPushedAsItIs } from './their-commits'

export interface Proposal {
  /** What is to be pushed, and the commit that its new commits follow. */
  commit: string
  onto: string
  /** Where it leaves the base. */
  fork: string
}

/** Writes the commits to push. They follow what was pushed before, so that no push needs force. */
export async function propose(
  context: DeliveryContext,
  writer: HistoryWriter,
  side: RemoteSide,
  { head, style, withUnpushed }: { head: string; style: HistoryStyle; withUnpushed?: boolean },
): Promise<Proposal> {
  const { repository, change } = context
  const { remote, base, tip, pushed } = side
  const branch = change.remoteBranch
  const workOn = (target: string) => OwnWork.read(repository, change, { target, head })

  const met = await mergeBase(repository, tip, head)
  if (!met) throw refusal(msg('pr.unrelated', { branch, remote, base }))
  const alreadyMerged = () => refusal(msg('pr.alreadyMerged', { remote, base, branch }))
  if (met === head) throw alreadyMerged()
  if (pushed && (await hasTheirCommits(context, { pushed, head }))) {
    const from = `${side.pushRemote}/${branch}`
    throw refusal(
      msg('pr.remoteAhead', { from }),
      msg('pr.remoteAhead.remedy', { target: targetOf(change), from }),
    )
  }
  const unpushed = await findUnpushed(context, side, head, withUnpushed ? undefined : base)
  if (unpushed && !withUnpushed) throw notAllowed(side, unpushed)

  if (isPushedAsItIs(context)) {
    if (style === 'squash') throw refusal(msg('pr.asItIs', { branch }), msg('pr.asItIs.remedy'))
    const { bases } = readLineage(change)
    for (const { commit } of withUnpushed ? [] : bases) {
      if (!(await isAncestor(repository, commit, head))) continue
      const count = await countCommits(repository, commit, [
        ...publishedOn(side),
        ...(pushed ? [pushed] : []),
      ])
      if (count > 0) throw notAllowed(side, { count })
    }
    return { commit: head, onto: pushed ?? met, fork: met }
  }

  // Work that has stayed with its base is left where it began, so that a conflict since does not stop it.
  const target = unpushed?.commit ?? tip
  const latest = await workOn(target)
  const work = !unpushed && (await latest.isPlain()) ? await workOn(met) : latest
  const { tree, conflicts } = await work.merge()
  if (conflicts.length > 0) {
    const from = `${remote}/${base}`
    throw refusal(
      msg('land.conflicts', { branch: change.branch, base: from, files: someOf(conflicts) }),
      msg('land.conflicts.remedy', { target: `${targetOf(change)} --from ${from}` }),
    )
  }
  if (tree === (await treeOf(repository, work.target))) throw alreadyMerged()
  const fork = (await mergeBase(repository, tip, work.target)) ?? met
  const request = { style, tree, into: branch }
  if (!pushed) return { commit: await writer.write(work, request), onto: work.target, fork }

  if (style === 'merge' && (await isAncestor(repository, pushed, head))) {
    const commit = await writer.write(work, request)
    if (await isAncestor(repository, pushed, commit)) return { commit, onto: pushed, fork }
  }
  // Without force, a newer base can join the pushed commits only by a merge.
  let onto = pushed
  if (!(await isAncestor(repository, work.target, pushed))) {
    const merged = await resolvedAs(
      repository,
      await mergeTrees(repository, pushed, work.target),
      tree,
    )
    onto = await writer.merge(
      { tree: merged, parents: [pushed, work.target] },
      { from: base, into: branch },
    )
  }
  const isCurrent = tree === (await treeOf(repository, onto))
  return {
    commit: isCurrent ? onto : await writer.write(await workOn(onto), request),
    onto: pushed,
    fork,
  }
}

/**
 * The commits of a branch of the user's that lie under the work, and that neither remote has seen.
 * By default it is the branch that the work would land in.
 */
export async function findUnpushed(
  context: DeliveryContext,
  remotes: Remotes,
  head: string,
  branch?: string,
): Promise<{ commit: string; count: number; branch: string } | undefined> {
  const { repository, record } = context
  const name = branch ?? (await baseBranchOf(context))
  const tip = name && (await resolveCommit(repository, `refs/heads/${name}`))
  const met = tip && (await mergeBase(repository, tip, head))
  // Once it has landed, the user's branch may hold the work itself.
  const commit = met === head ? record.read().landing?.fork : met
  if (!name || !commit || !(await resolveCommit(repository, commit))) return undefined
  const count = await countCommits(repository, commit, publishedOn(remotes))
  return count > 0 ? { commit, count, branch: name } : undefined
}

function publishedOn({ remote, pushRemote }: Remotes): string[] {
  return [`--remotes=${remote}`, `--remotes=${pushRemote}`]
}

function notAllowed({ pushRemote: remote }: Remotes, unpushed: { count: number; branch?: string }) {
  const branch = unpushed.branch ?? msg('pr.yourBranch')
  return refusal(
    msg('pr.unpushed', { count: unpushed.count, branch, remote }),
    msg('pr.pushFirst', { branch }),
  )
}
