import { randomUUID } from 'node:crypto'
import os from 'node:os'
import { z } from 'zod'
import { checkRunSchema, overrideSchema, roundSchema } from '#contract/evidence'
import { flagSchema } from '#contract/flag'
import { messageSchema, msg } from '#contract/message'
import { reviewSchema } from '#contract/review'
import { diffSizeSchema } from '#contract/task'
import { parseJson, readJsonFile, writeJsonFile } from '../../system/json'
import {
  isRunning,
  ownIdentity,
  processIdentitySchema,
} from '../../system/processes/process-identity'
import type { ProjectStore } from '../../system/project-store'
import type { Holder } from '../lock'

// Another machine wrote these, and they end up in Git's arguments and in paths.
const commitId = z.string().regex(/^[0-9a-f]{40,64}$/)
const sharedRunSchema = checkRunSchema.extend({
  id: z.string().regex(/^[\w-]+$/),
  commit: commitId,
})

const resultSchema = z.object({
  landing: z.object({ commit: commitId, head: commitId, override: overrideSchema.nullable() }),
  name: z.string(),
  /** The texts of the items that were ticked. */
  ticked: z.array(z.string()),
  round: roundSchema.extend({ commit: commitId, checks: z.array(sharedRunSchema) }).nullable(),
  review: reviewSchema.nullable(),
  flags: z.array(flagSchema),
  diff: diffSizeSchema.nullable(),
  lastMessage: z.string(),
  workedBy: z.string().nullable(),
})

export const stateSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('held'), leaseMs: z.number().positive() }),
  z.object({ kind: z.literal('released') }),
  z.object({
    kind: z.literal('failed'),
    status: z.enum(['failed', 'timeout']),
    why: messageSchema,
  }),
  z.object({ kind: z.literal('merged'), result: resultSchema }),
])
export type LockState = z.infer<typeof stateSchema>

/** What a task's ref on the remote says: who has the task, or how it ended. */
const recordSchema = z.object({
  version: z.literal(1),
  /** Pushing a commit that is already there succeeds whatever was expected, so no two may be alike. */
  nonce: z.string(),
  agent: z.string(),
  host: z.string(),
  clone: z.string(),
  process: processIdentitySchema,
  since: z.string(),
  writtenAt: z.string(),
  state: stateSchema,
})
export type LockRecord = z.infer<typeof recordSchema>

export type Claim = Pick<LockRecord, 'agent' | 'clone' | 'since'>

export function recordOf(claim: Claim, state: LockState): LockRecord {
  return {
    version: 1,
    nonce: randomUUID(),
    ...claim,
    host: os.hostname(),
    process: ownIdentity(),
    writtenAt: new Date().toISOString(),
    state,
  }
}

/** In ASCII, so that no setting of Git's for encodings can change it. */
export function formatRecord(task: string, record: LockRecord): string {
  const escape = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`
  const json = JSON.stringify(record).replace(/[^ -~]/g, escape)
  return `${task}: ${record.state.kind} [skip ci]\n\n${json}\n`
}

export function parseRecord(message: string): LockRecord | undefined {
  return parseJson(message.slice(message.indexOf('\n\n') + 2), recordSchema)
}

/** A record that cannot be read may be a live one. */
export function holderOfRecord(record: LockRecord | undefined): Holder {
  if (record) return { agent: record.agent, host: record.host, since: record.since }
  return { agent: msg('lock.damaged'), host: '', since: '' }
}

/** Whether this engine wrote it, or one that died before it. Host names alone are often shared. */
export function isFromThisClone(record: LockRecord, clone: string): boolean {
  if (record.clone !== clone || record.host !== os.hostname()) return false
  return record.process.pid === process.pid || !isRunning(record.process)
}

const cloneSchema = z.object({ version: z.literal(1), id: z.string() })

export function cloneId(store: ProjectStore): string {
  const file = store.file('clone.json')
  const known = readJsonFile(file, cloneSchema)
  if (known) return known.id
  const id = randomUUID()
  writeJsonFile(file, { version: 1, id })
  return id
}
