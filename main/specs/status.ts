import fs from 'node:fs'
import { z } from 'zod'
import { msg } from '#contract/message'
import { stageSchema, type Stage } from '#contract/progress'
import { unlessMissing } from '../system/files'
import { memoizeLast } from '../system/memo'
import { Findings } from './findings'
import { changeFolder, hasPlan, projectPath, statusFile } from './paths'
import { cutStatus, joinPieces, patchPieces, reprintStatus, type StatusPieces } from './status-text'
import { readTextFile, writeTextFile } from './text-file'
import { parseYaml } from './yaml/parse'
import { formatMap } from './yaml/patch'
import { validateYaml } from './yaml/validate'
import { mustBe, oneOf, word } from './yaml/values'

export const STAGES = stageSchema.options
export type { Stage }

/** By the file's own snake_case keys. Null removes a key. */
export type Fields = Record<string, string | number | null>

export interface Status {
  /** The name that the change had when the file was made. */
  changeName?: string
  createdAt: string | null
  currentStage: Stage
  /** Each stage's status, as it is written. */
  stages: Partial<Record<string, string>>
  /** The rule by which the checklist last passed. Empty if it has not. */
  passedBy: PassRule
}

/** What is left out is as the configuration has it. */
export interface PassRule {
  threshold?: number
  isFlat?: boolean
}

export const NO_STATUS: Status = {
  createdAt: null,
  currentStage: 'specify',
  stages: {},
  passedBy: {},
}

export interface StatusUpdate {
  currentStage?: Stage
  stages?: Partial<Record<Stage, Fields>>
  tasks?: ({ id: string } & Fields)[]
}

const stageFields = z.object({
  status: z.string().optional().catch(undefined),
  threshold: z.number().optional().catch(undefined),
  method: z.unknown().optional(),
})

const statusSchema = z.object({
  created_at: z
    .union([word, z.date().transform((date) => date.toISOString())], mustBe(msg('yaml.time')))
    .optional(),
  change_name: z.coerce.string().optional(),
  current_stage: oneOf(STAGES).optional(),
  stages: z.record(z.string(), stageFields).optional(),
  tasks: z.array(z.object({ id: word })).optional(),
})

const MAX_REMEMBERED_FILES = 16

/** Each file's content after its last update, so that an unchanged file is not parsed again. */
const remembered = new Map<string, { text: string; pieces: StatusPieces }>()

const fieldsOf = memoizeLast((text: string, name: string) => parseStatus(text, name).fields)

export function readStatus(root: string, change: string): Status {
  const file = statusFile(root, change)
  const text = readTextFile(root, file)?.text ?? ''
  const fields = fieldsOf(piecesOf(file, text)?.outline ?? text, projectPath(root, file))
  const { stages = {} } = fields
  const { status: scored, threshold, method } = stages.checklist ?? {}
  return {
    stages: Object.fromEntries(Object.entries(stages).map(([name, { status }]) => [name, status])),
    passedBy: scored === 'completed' ? { threshold, isFlat: method === 'flat' } : {},
    changeName: fields.change_name,
    createdAt: fields.created_at ?? null,
    currentStage: fields.current_stage ?? stageOnDisk(root, change),
  }
}

/** Does nothing if the change's folder has gone, as it may on a switch of branch. */
export function updateStatus(root: string, change: string, update: StatusUpdate): void {
  const createdAt = folderCreatedAt(root, change)
  if (!createdAt) return
  const file = statusFile(root, change)
  const { text = '', encoding } = readTextFile(root, file) ?? {}
  const isBlank = text.trim() === ''
  const base = isBlank ? newStatus(change, createdAt, stageOnDisk(root, change)) : text
  const updated = applyUpdate(file, projectPath(root, file), base, update)
  if (updated === text) return
  writeTextFile(root, file, updated, encoding, { makesFolder: false })
}

/** Undefined if the change has no folder. */
export function folderCreatedAt(root: string, change: string): Date | undefined {
  const stats = unlessMissing(() => fs.statSync(changeFolder(root, change)))
  // Some file systems do not record a creation time.
  return stats && new Date(stats.birthtimeMs || stats.mtimeMs)
}

function applyUpdate(file: string, name: string, text: string, update: StatusUpdate): string {
  const patch = { current_stage: update.currentStage, stages: update.stages }
  const tasks = update.tasks ?? []
  const pieces = piecesOf(file, text) ?? cutStatus(text, parseStatus(text, name).yaml)
  const patched = pieces && patchPieces(pieces, patch, tasks)
  if (!patched) return reprintStatus(text, parseStatus(text, name).yaml, patch, tasks)

  const updated = joinPieces(patched)
  if (remembered.size >= MAX_REMEMBERED_FILES && !remembered.has(file)) remembered.clear()
  remembered.set(file, { text: updated, pieces: patched })
  return updated
}

function piecesOf(file: string, text: string): StatusPieces | undefined {
  const last = remembered.get(file)
  return last?.text === text ? last.pieces : undefined
}

function parseStatus(text: string, name: string) {
  const findings = new Findings(name)
  const yaml = parseYaml(text, findings)
  return { yaml, fields: validateYaml(yaml, statusSchema, findings) }
}

function stageOnDisk(root: string, change: string): Stage {
  return hasPlan(root, change) ? 'plan' : 'specify'
}

function newStatus(change: string, createdAt: Date, stage: Stage): string {
  const head = formatMap({
    version: '1.3',
    change_name: change,
    created_at: createdAt.toISOString(),
    current_stage: stage,
  })
  const stages = Object.fromEntries(STAGES.map((name) => [name, { status: 'pending' }]))
  return [...head, '', ...formatMap({ stages }), '', 'tasks: []', ''].join('\n')
}
