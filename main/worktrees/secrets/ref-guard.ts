import { addsFileOver, listAdditions } from '../../git/added-text'
import { STASH_REFS } from '../../git/agent/own-stash'
import { git, gitLine, gitLines, type Checkout } from '../../git/core'
import { checkedOutBranch } from '../../git/branches/fast-forward'
import { findUnencrypted, usesGitCrypt } from '../../git/worktrees/filters'
import { listRefs, resolveCommit, setRef } from '../../git/refs'
import { stashEntries } from '../../git/stashed-work'
import { halfDoneCommand } from '../../git/status'
import { scratchCommit } from '../../git/trees'
import type { Job } from '../../tasks/job'
import type { ProjectSettings } from '../../tasks/project-settings'
import { Bundles } from './bundles'
import { leaksIn, type Leak } from './find-leaks'

interface Findings {
  /** The commit that the work was compared with. */
  base: string
  /** Oldest first. */
  leaks: Leak[]
  /** False too if a file is too large to search, or should have been encrypted. */
  isClean: boolean
}

/**
 * Keeps secrets out of a job's refs while no gate has seen its work. `git push --mirror` carries every
 * ref, and `git push --all` every branch.
 */
export class RefGuard {
  readonly bundles: Bundles

  constructor(
    private readonly repository: Checkout,
    private readonly job: Job,
    private readonly settings: Pick<ProjectSettings, 'config'>,
  ) {
    this.bundles = new Bundles(repository, job)
  }

  /** What a ref may point to for this commit. With a secret, the commit goes to a bundle, and the ref keeps what that builds on. */
  async standIn(commit: string, name: string | number, searched = [commit]): Promise<string> {
    if (this.cleanCommits.includes(commit)) return commit
    const { base, isClean } = await this.search(searched)
    if (isClean) return commit
    await this.bundles.write(name, { commit, base })
    return base
  }

  /** Undoes the branch's commits from the first that has a secret. Their work stays in the files. */
  async uncommitSecrets(head: string): Promise<boolean> {
    const { worktree: folder, branch, isGuest, ownsBranch } = this.job.place
    if (isGuest || !ownsBranch || this.cleanCommits.includes(head)) return false
    const checkout = { ...this.repository, folder }
    const [first] = (await this.search([head])).leaks
    const parent = first && (await resolveCommit(checkout, `${first.commit}^`))
    if (!parent || halfDoneCommand(folder) || (await checkedOutBranch(checkout)) !== branch)
      return false
    // What was merged in would pass for the agent's own work. The gate knows how to keep the two apart.
    if (await gitLine(checkout, ['rev-list', '--merges', '-1', head, '--not', parent, '--']))
      return false
    await git(checkout, ['reset', '--quiet', parent, '--'])
    return true
  }

  /** `git stash --all` takes in even a copied `.env`. */
  async guardStash(): Promise<void> {
    const { repository } = this
    const entries = stashEntries(this.job.stateFolder)
    if (entries.length === 0) return
    const refs = await listRefs(repository, `${STASH_REFS}/`)
    for (const commit of entries.filter((each) => refs.get(each) === each)) {
      // An entry is a merge of up to three parents, whose own changes a search of its history would miss.
      const [tree = '', parent = ''] = await gitLines(repository, [
        'rev-parse',
        `${commit}^{tree}`,
        `${commit}^`,
      ])
      const { id: flat } = await scratchCommit(repository, tree, parent)
      const held = await this.standIn(commit, `stash-${commit}`, [commit, flat])
      if (held !== commit) await setRef(repository, `${STASH_REFS}/${commit}`, held)
    }
  }

  /** Those of its snapshots that a ref holds. */
  private get cleanCommits(): string[] {
    return this.job.state.snapshots
      .filter(({ id }) => !this.bundles.has(id))
      .flatMap(({ head, commit }) => [head, commit])
  }

  private async search(commits: string[]): Promise<Findings> {
    const { repository, job, cleanCommits } = this
    const { config } = this.settings
    const base = (await resolveCommit(repository, job.place.base)) ?? cleanCommits[0] ?? 'HEAD'
    const known = [base, job.state.worktree.update?.commit ?? [], cleanCommits.slice(-2)].flat()
    // What a remote has is not the agent's secret, or is none any more.
    const revisions = ['--ignore-missing', ...commits, '--not', ...known, '--remotes']
    if (await addsFileOver(repository, revisions, config.gate.maxFileBytes))
      return { base, leaks: [], isClean: false }
    const leaks = await leaksIn(repository, base, listAdditions(repository, revisions), config)
    const plain = (await usesGitCrypt(repository))
      ? await findUnencrypted(repository, revisions)
      : []
    return { base, leaks, isClean: leaks.length + plain.length === 0 }
  }
}
