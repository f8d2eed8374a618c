import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { msg, type Message } from '#contract/message'
import type { Checkout } from '../../git/core'
import { holdsWork } from '../../git/merge'
import { isAncestor, listRefs } from '../../git/refs'
import {
  commitMessage,
  mirrorRefs,
  readMessages,
  swapRefs,
  type RefUpdate,
  type RemoteSite,
} from '../../git/remote/refs'
import { remoteAddresses } from '../../git/remote/remotes'
import { emptyTree } from '../../git/trees'
import { environmentError, explained, ProblemError, refusal } from '../../system/problem'
import { shortened } from '../../system/text'
import { changeBranch } from '../../tasks/branches'
import { formatRecord, parseRecord, type LockRecord } from './lock-record'

/** Where a change's records are kept, in order of preference. Some hosts accept only branches. */
const LAYOUTS = { refs: 'refs/wavedeck/locks', branches: 'refs/heads/wavedeck-locks' }
type Layout = keyof typeof LAYOUTS
const LAYOUT_NAMES: Layout[] = ['refs', 'branches']

/** Two pushes that meet on the remote can both fail, which is not yet a refusal. */
const PUSH_TRIES = 3
const PUSH_RETRY_MS = 200

export interface Entry {
  commit: string
  /** Undefined if it cannot be read. */
  record: LockRecord | undefined
}

/** Keeps secrets off the remote. */
export interface PushGuard {
  /** Throws if a commit that the remote lacks holds one. `pushed` is where the remote's branch is. */
  assertClean(tip: string, pushed: string | undefined): Promise<void>
  /** A record quotes an agent's last words, and why a check failed. */
  hideIn(record: LockRecord): Promise<LockRecord>
}

/** The remote may answer later, and a push may or may not have arrived. */
export class Unreachable extends ProblemError {
  constructor(output: string) {
    super({ code: 'environment', message: msg('lock.unreachable', { output: inBrief(output) }) })
  }
}

/** Only a remote that the user has set up will do, since `config.yaml` could name any address. */
export async function assertRemoteExists(repository: Checkout, remote: string): Promise<void> {
  if ((await remoteAddresses(repository, remote)).length > 0) return
  throw environmentError(explained('lock.noRemote', { remote }))
}

/** One change on the remote: a record for each task, and the change branch. One call at a time. */
export class Ledger {
  entries = new Map<string, Entry>()
  tip: string | undefined
  private layouts: Layout[] = []
  private emptyTree: string | undefined
  /** Where the remote's refs are mirrored. */
  private readonly mirror: string

  constructor(
    private readonly site: RemoteSite,
    private readonly change: string,
    private readonly guard?: PushGuard,
  ) {
    this.mirror = `refs/wavedeck/remote/${change}/`
  }

  async read(): Promise<void> {
    // A reader can catch an atomic push between its two refs, so a missing merge gets a second look.
    let doubted: string[] = []
    for (;;) {
      const { entries, tip, layouts } = await this.fetch()
      const missing = await this.mergesNotOn(tip, entries)
      if (missing.every(({ commit }) => doubted.includes(commit))) {
        // They are left from a branch that was deleted or rewound since.
        for (const { record } of missing) if (record) record.state = { kind: 'released' }
        Object.assign(this, { entries, tip, layouts })
        return
      }
      doubted = missing.map(({ commit }) => commit)
    }
  }

  /**
   * Settles where the records go, by a mark there that every clone follows. Each looks again after
   * making its mark, so of two that chose differently at once, at least one sees both and stops.
   */
  async agreeOnLayout(): Promise<void> {
    let failure: string | undefined
    for (const layout of LAYOUT_NAMES) {
      if (this.layouts.length > 0) break
      const to = await this.commit(`Locks of ${this.change} [skip ci]\n\n${randomUUID()}\n`)
      const mark = { ref: this.ref(layout, 'layout'), to, expected: null }
      for (let tries = 0; tries < PUSH_TRIES && this.layouts.length === 0; tries++) {
        failure = await swapRefs(this.site, [mark])
        await this.read()
      }
    }
    if (this.layouts.length === 0) throw refused(failure ?? msg('lock.nothingKept'))
    this.layout()
  }

  /**
   * Replaces records as they were last read, and advances the branch to `tip`: all of it, or none.
   * False if someone else got there first.
   */
  async write(records: Map<string, LockRecord>, tip?: string): Promise<boolean> {
    const layout = this.layout()
    if (tip) await this.guard?.assertClean(tip, this.tip)
    const before = { entries: new Map(this.entries), tip: this.tip }
    const written = new Map<string, Entry>()
    const updates: RefUpdate[] = tip ? [{ ref: this.branchRef, to: tip }] : []
    for (const [task, record] of records) {
      const parent = before.entries.get(task)?.commit
      const shown = (await this.guard?.hideIn(record)) ?? record
      const commit = await this.commit(formatRecord(task, shown), parent)
      written.set(task, { commit, record })
      updates.push({ ref: this.ref(layout, `tasks/${task}`), to: commit, expected: parent ?? null })
    }
    const tasks = [...records.keys()]
    const isAsIn = (entries: Map<string, Entry>) => (task: string) =>
      this.entries.get(task)?.commit === entries.get(task)?.commit

    for (let tries = 1; ; tries++) {
      const failure = await swapRefs(this.site, updates, { hasCode: tip !== undefined })
      if (!failure) break
      // The answer may be all that was lost.
      await this.read()
      if (tasks.some(isAsIn(written))) return true
      if (!tasks.every(isAsIn(before.entries)) || (tip && this.tip !== before.tip)) return false
      if (tries === PUSH_TRIES) throw refused(failure)
      await sleep(PUSH_RETRY_MS * tries * (1 + Math.random()))
    }
    for (const [task, entry] of written) this.entries.set(task, entry)
    this.tip = tip ?? this.tip
    return true
  }

  private get branchRef(): string {
    return `refs/heads/${changeBranch(this.change)}`
  }

  private ref(layout: Layout, name: string): string {
    return `${LAYOUTS[layout]}/${this.change}/${name}`
  }

  private layout(): Layout {
    const [layout, other] = this.layouts
    if (layout && !other) return layout
    if (!layout) throw refusal(msg('lock.deleted'))
    throw refusal(
      msg('lock.twoLayouts'),
      msg('lock.twoLayouts.remedy', { remote: this.site.remote, ref: this.ref('refs', 'layout') }),
    )
  }

  private async commit(message: string, parent?: string): Promise<string> {
    const { repository } = this.site
    this.emptyTree ??= await emptyTree(repository)
    return commitMessage(repository, { tree: this.emptyTree, parent, message })
  }

  private async fetch() {
    const failure = await mirrorRefs(this.site, [
      ...LAYOUT_NAMES.map((layout) => `+${this.ref(layout, '*')}:${this.mirror}${layout}/*`),
      // Only a pattern may match nothing.
      `+${this.branchRef}*:${this.mirror}tip*`,
    ])
    if (failure) throw new Unreachable(failure)

    const refs = await listRefs(this.site.repository, this.mirror)
    const layouts = LAYOUT_NAMES.filter((layout) => refs.has(`${layout}/layout`))
    const prefix = `${layouts[0] ?? 'refs'}/tasks/`
    const tasks = [...refs]
      .filter(([name]) => name.startsWith(prefix))
      .map(([name, commit]) => ({ task: name.slice(prefix.length), commit }))
    const known = ({ task, commit }: (typeof tasks)[number]) => {
      const entry = this.entries.get(task)
      return entry?.commit === commit ? entry : undefined
    }
    const unread = tasks.filter((each) => !known(each)).map(({ commit }) => commit)
    const messages = await readMessages(this.site.repository, unread)
    const entries = new Map<string, Entry>()
    for (const each of tasks) {
      const { task, commit } = each
      entries.set(task, known(each) ?? { commit, record: parseRecord(messages.get(commit) ?? '') })
    }
    return { entries, tip: refs.get('tip'), layouts }
  }

  /** Of the records that are new, those whose merge the branch does not hold. */
  private async mergesNotOn(
    tip: string | undefined,
    entries: Map<string, Entry>,
  ): Promise<Entry[]> {
    const missing: Entry[] = []
    for (const [task, entry] of entries) {
      const state = entry.record?.state
      if (state?.kind !== 'merged' || this.entries.get(task) === entry) continue
      // A branch is deleted once it has landed, and then the user's own holds its work, maybe under other ids.
      const { commit } = state.result.landing
      const { repository } = this.site
      const isThere = tip
        ? isAncestor(repository, commit, tip)
        : holdsWork(repository, 'HEAD', commit)
      if (!(await isThere)) missing.push(entry)
    }
    return missing
  }
}

function refused(output: Message): ProblemError {
  return refusal(msg('lock.pushRefused', { output: inBrief(output) }))
}

function inBrief(output: Message): Message {
  return shortened(output, 400)
}
