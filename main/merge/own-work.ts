import { commitTree } from '../git/commit'
import { listCommits, type LoggedCommit } from '../git/commit-log'
import { gitLines, type Checkout } from '../git/core'
import { graft, type MergedTree } from '../git/graft'
import { countCommits, treeOf } from '../git/history'
import { mergeTrees } from '../git/merge'
import { isAncestor } from '../git/refs'
import type { JobGroup } from '../tasks/job'
import { foreignBases, readLineage, recordBase } from '../tasks/lineage'
import { foreignUnder, holdsOwnWork, lastDelivered, wasAmended } from './delivered'

/** The target as one stretch of the branch must see it: these files, and these commits as merged already. */
interface TargetView {
  files: string
  merged: string[]
  /** The base with which the stretch begins. The first has none. */
  from?: string
}

/**
 * What a group's branch has that is its own, and that a target commit lacks. The branch also holds the commits
 * that it started from, which the user may have amended or never meant for this target, and work that the
 * target has under other ids. Git is told that both are merged already, so neither comes in or conflicts.
 */
export class OwnWork {
  private readonly standIns = new Map<TargetView, Promise<string>>()

  private constructor(
    private readonly repository: Checkout,
    readonly target: string,
    readonly head: string,
    private readonly views: [TargetView, ...TargetView[]],
    /** The commit up to which the target has the work already. */
    readonly delivered: string | undefined,
    /** Stands for `head` in a merge. */
    private readonly tip: string,
    /** Other people's commits that came with a base which also held some of the work. */
    private readonly borrowed: Set<string>,
  ) {}

  static async read(
    repository: Checkout,
    group: JobGroup,
    { target, head }: { target: string; head: string },
  ): Promise<OwnWork> {
    const foreign = await foreignUnder(repository, group, head)
    const delivered = await lastDelivered(repository, group, { target, head, foreign })
    let view: TargetView = {
      files: target,
      merged: [...foreign, ...(delivered ? [delivered] : [])],
    }
    const views: [TargetView, ...TargetView[]] = [view]
    const borrowed = new Set<string>()

    for (const { commit, covers } of readLineage(group).bases) {
      if (covers.length === 0 || !(await isAncestor(repository, commit, head))) continue
      const lacking: string[] = []
      for (const covered of covers) {
        const isKnown = (await countCommits(repository, covered, [target, ...view.merged])) === 0
        if (!isKnown && !(await holdsOwnWork(repository, group, target, covered)))
          lacking.push(covered)
      }
      if (lacking.length === 0) {
        view.merged.push(commit)
        continue
      }
      // This base had work that landed elsewhere. Leaving the base out must not leave that work out.
      const files = await withWork(repository, view, lacking)
      if (!files) continue
      const others = ['rev-list', commit, '--not', target, ...covers, '--']
      for (const id of await gitLines(repository, others)) borrowed.add(id)
      view = { files, merged: [...view.merged, commit], from: commit }
      views.push(view)
    }
    const isAmended = delivered && (await wasAmended(repository, group, delivered, head))
    const tip = isAmended ? await graft(repository, head, [head, delivered]) : head
    return new OwnWork(repository, target, head, views, delivered, tip, borrowed)
  }

  /** The commits that are to be delivered, each after its parents. */
  async commits(): Promise<LoggedCommit[]> {
    const range = [this.head, '--not', this.target, ...this.views[0].merged]
    return (await listCommits(this.repository, range)).filter(({ id }) => !this.borrowed.has(id))
  }

  /** The target with the work added, up to one of its commits. */
  async merge(upTo = this.head): Promise<MergedTree> {
    const standIn = await this.standIn(upTo)
    return mergeTrees(this.repository, standIn, upTo === this.head ? this.tip : upTo)
  }

  async addsNothing(): Promise<boolean> {
    const { tree, conflicts } = await this.merge()
    return conflicts.length === 0 && tree === (await treeOf(this.repository, this.target))
  }

  /** Whether it has replaced the commit that was delivered, so that Git would merge both. */
  get isAmended(): boolean {
    return this.tip !== this.head
  }

  /** Whether a plain merge of the branch would bring nothing but the work. */
  async isPlain(): Promise<boolean> {
    return !this.isAmended && (await this.standIn()) === this.target
  }

  /** What is merged with the branch in place of the target. It is the target itself where that will do. */
  async standIn(upTo = this.head): Promise<string> {
    let [view] = this.views
    for (const each of this.views)
      if (each.from && (await isAncestor(this.repository, each.from, upTo))) view = each
    const standIn = this.standIns.get(view) ?? standInFor(this.repository, view)
    this.standIns.set(view, standIn)
    return standIn
  }
}

async function standInFor(repository: Checkout, { files, merged }: TargetView): Promise<string> {
  if (merged.length === 0) return files
  const lacking = new Set(await gitLines(repository, ['rev-list', ...merged, '--not', files, '--']))
  // The newest comes first, so that a branch which moves to this commit keeps its first parents.
  const parents = merged.filter((commit) => lacking.has(commit)).reverse()
  return parents.length === 0 ? files : graft(repository, files, [...parents, files])
}

/** Undefined if they conflict. */
async function withWork(
  repository: Checkout,
  view: TargetView,
  commits: string[],
): Promise<string | undefined> {
  let sofar = await standInFor(repository, view)
  for (const commit of commits) {
    const { tree, conflicts } = await mergeTrees(repository, sofar, commit)
    if (conflicts.length > 0) return undefined
    sofar = await graft(repository, tree, [commit, sofar])
  }
  return sofar
}

/** Call before `commit` is merged into the group's branch, which is at `head`, so that its history is never taken for the work. */
export async function adoptBase(
  repository: Checkout,
  group: JobGroup,
  { commit, head }: { commit: string; head: string },
): Promise<void> {
  const foreign = foreignBases(readLineage(group))
  const covers: string[] = []
  for (const shared of await gitLines(repository, ['merge-base', '--all', commit, head], {
    accept: [1],
  }))
    if ((await countCommits(repository, shared, foreign)) > 0) covers.push(shared)
  recordBase(group, commit, covers)
}

/** A stand-in as a commit that may join the group's branch: signed if the user signs, and with a message that says what it is. */
export async function forBranch(
  repository: Checkout,
  standIn: string,
  message: string,
): Promise<string> {
  const [commit] = await listCommits(repository, ['--max-count=1', standIn])
  return commit ? commitTree(repository, { ...commit, author: undefined, message }) : standIn
}
