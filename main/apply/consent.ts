import { z } from 'zod'
import { presetNamed } from '#contract/acp-presets'
import { msg } from '#contract/message'
import { consentItemSchema, type ConsentItem } from '#contract/project'
import { INCLUDE_FILE, profileFor, type Config } from '../specs/config'
import type { Task } from '../specs/plan/model'
import type { Environment } from '../system/environment'
import { readJsonFile, writeJsonFile } from '../system/json'
import { ProblemError } from '../system/problem'
import { agentsIn, assignmentsOf, isClaude } from '../tasks/assignment'
import type { JobGroup } from '../tasks/job'

/** Permission modes that let an agent do no more than it may when nothing is configured. */
const MODEST_MODES = ['default', 'manual', 'acceptEdits', 'plan', 'dontAsk']

/** Who asks the engine for something. */
export interface Caller {
  environment: Environment
  /** False for a typed command, which is consent in itself. */
  needsConsent: boolean
}

interface ConsentedPlan {
  tasks: Pick<Task, 'id' | 'checklist' | 'profile'>[]
}

/** Everything that running this plan would execute or permit on the repository's word. */
export function consentItems(
  config: Config,
  plan: ConsentedPlan,
  agents = [config.agent],
): ConsentItem[] {
  const items = new Map<string, ConsentItem>()
  const add = (kind: ConsentItem['kind'], source: string, value: string) => {
    const item = { kind, source, value }
    if (!items.has(keyOf(item))) items.set(keyOf(item), item)
  }

  const { worktree, gate, lock, notify } = config
  // Another vendor's program gets to see the code, and has rules of its own on what it may run.
  for (const { name, command } of agents.filter((agent) => !isClaude(agent)))
    add('agent', name, command?.map(quoted).join(' ') ?? name)
  // Such an agent need not ask before it acts, so the sandbox is all that holds it.
  for (const { name, command, protocol, sandbox } of agents) {
    const isAcp = command ? protocol === 'acp' : presetNamed(name) !== undefined
    if (isAcp && (!config.sandbox || sandbox === false)) add('unsandboxed', name, name)
  }
  for (const file of worktree.copy) add('copy', 'worktree.copy', file)
  for (const pattern of worktree.include) add('copy', INCLUDE_FILE, pattern)
  for (const kind of ['setup', 'teardown', 'run'] as const) {
    const command = worktree[kind]
    if (command) add(kind, `worktree.${kind}`, command)
  }
  if (notify.command) add('notify', 'notify.command', notify.command)
  if (lock.remote) add('remote', 'lock.use_git_commit', lock.remote)
  for (const [name, command] of Object.entries(gate.checks)) add('check', name, command)
  for (const { id, checklist } of plan.tasks) {
    for (const { verify } of checklist) if (verify) add('verify', id, verify)
  }
  // The common profile is also that of an agent which drafts.
  for (const name of new Set([null, ...plan.tasks.map(({ profile }) => profile)])) {
    const { allow, permissionMode } = profileFor(config, name)
    for (const rule of allow) add('allow', name ?? 'common', rule)
    if (!MODEST_MODES.includes(permissionMode))
      add('permission_mode', name ?? 'common', permissionMode)
  }
  return [...items.values()]
}

export function consentItemsOf(group: JobGroup, config: Config): ConsentItem[] {
  return consentItems(config, group, agentsIn(assignmentsOf(group, config)))
}

const approvalsSchema = z.object({ version: z.literal(1), approved: z.array(consentItemSchema) })

/** What the user has approved for one project. The file lies outside it, so a repository cannot approve itself. */
export class Approvals {
  private loaded: Map<string, ConsentItem> | undefined

  constructor(private readonly file: string) {}

  has(item: ConsentItem): boolean {
    return this.approved.has(keyOf(item))
  }

  /** A typed command is consent in itself. */
  require(items: ConsentItem[], { needsConsent }: { needsConsent: boolean }): void {
    if (!needsConsent || items.every((item) => this.has(item))) return
    throw new ProblemError({
      code: 'consent_required',
      message: msg('run.needsConsent'),
    })
  }

  grant(items: ConsentItem[]): void {
    const approved = new Map([...this.approved, ...keyed(items)])
    writeJsonFile(this.file, { version: 1, approved: [...approved.values()] })
    this.loaded = approved
  }

  private get approved(): Map<string, ConsentItem> {
    this.loaded ??= new Map(keyed(readJsonFile(this.file, approvalsSchema)?.approved ?? []))
    return this.loaded
  }
}

/** An approval is for what runs, wherever it is written: renaming a task or a check does not void it. */
function keyOf({ kind, value }: ConsentItem): string {
  return `${kind}:${value}`
}

function keyed(items: ConsentItem[]): [string, ConsentItem][] {
  return items.map((item) => [keyOf(item), item])
}

/** Two different argument lists never read the same. */
function quoted(argument: string): string {
  return /^[\w./:=@+-]+$/.test(argument) ? argument : JSON.stringify(argument)
}
