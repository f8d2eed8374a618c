import fs from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import { reasonSchema } from '#contract/reason'
import { agentStateSchema } from '#contract/task'
import { draftStageSchema, type DraftFile, type DraftStage } from '#contract/workflow'
import { capabilityOfDelta, walkFolder } from '../../specs/documents'
import { specFiles } from '../../specs/library'
import { nameFrom } from '../../specs/name-from'
import { changeFolder } from '../../specs/paths'
import { readPlanText } from '../../specs/plan/file'
import { readTextFile } from '../../specs/text-file'
import { unlessMissing, writeFileAtomic } from '../../system/files'
import { deleteJsonFile, readJsonFile, writeJsonFile } from '../../system/json'
import type { ProjectStore } from '../../system/project-store'
import { makePrivateFolder, PRIVATE_FOLDER } from '../../worktrees/private-folder'
import { readDocument } from '../documents'

/** Both as the agent sees them, from its worktree. */
export const DRAFT_FOLDER = `${PRIVATE_FOLDER}/draft`
export const LIVING_SPECS = `${PRIVATE_FOLDER}/specs`

const recordSchema = z.object({
  version: z.literal(1),
  stage: draftStageSchema,
  /** The change's documents when the draft began, to tell the agent's edits from the user's. */
  base: z.record(z.string(), z.string()),
  conversation: z.string().nullable(),
  conversationWith: z.string().default('claude'),
  /** The designers whose drafts have not been merged into this one yet. */
  designers: z.array(z.string()).default([]),
  feedback: z.array(z.string()),
  /** How its agent last ended. Null while one works, and after an engine died. */
  ended: z.object({ state: agentStateSchema, reason: reasonSchema }).nullable(),
})
export type DraftRecord = z.infer<typeof recordSchema>

/** One change's draft on disk: copies of its documents, in a worktree that is not the user's. */
export class DraftFolder {
  readonly stateFolder: string
  readonly worktree: string
  readonly documents: string
  /** Stable across restarts, so that processes left by a dead engine can be found. */
  readonly processTag: string
  private readonly recordFile: string

  constructor(
    private readonly store: ProjectStore,
    readonly change: string,
    /** Set for one designer's own draft, which is later merged with the others. */
    readonly designer?: string,
  ) {
    const own = designer === undefined ? [] : ['designers', nameFrom(designer, 'agent')]
    this.stateFolder = path.join(store.file('drafts'), change, ...own)
    this.worktree = path.join(this.stateFolder, 'checkout')
    this.documents = path.join(this.worktree, DRAFT_FOLDER)
    this.processTag = `${this.stateFolder}.agent`
    this.recordFile = path.join(this.stateFolder, 'draft.json')
  }

  designerFolders(): DraftFolder[] {
    const names =
      unlessMissing(() => fs.readdirSync(path.join(this.stateFolder, 'designers'))) ?? []
    return names.map((name) => new DraftFolder(this.store, this.change, name))
  }

  read(): DraftRecord | undefined {
    return readJsonFile(this.recordFile, recordSchema)
  }

  update(patch: Partial<DraftRecord>): void {
    const record = this.read()
    if (record) writeJsonFile(this.recordFile, { ...record, ...patch })
  }

  /** Starts afresh from the change's documents. The worktree must exist. */
  begin(stage: DraftStage): void {
    const { root } = this.store
    makePrivateFolder(this.worktree)
    this.setAside()
    const source = changeFolder(root, this.change)
    const names = walkFolder(source).files.filter((name) => name !== 'checklist-result.md')
    const base = Object.fromEntries(
      names.map((name) => [name, readDocument(root, path.join(source, name)) ?? '']),
    )
    // A plan in cc-spec's YAML is converted to Markdown for drafting.
    const yamlPlan = 'tasks.md' in base ? undefined : readPlanText(root, this.change)?.text
    if (yamlPlan) base['tasks.md'] = yamlPlan
    for (const [name, text] of Object.entries(base))
      writeFileAtomic(path.join(this.documents, name), text)
    fs.mkdirSync(this.documents, { recursive: true })

    const specs = path.join(this.worktree, LIVING_SPECS)
    fs.rmSync(specs, { recursive: true, force: true })
    for (const [name, file] of specFiles(root)) fs.cpSync(file, path.join(specs, name))
    writeJsonFile(this.recordFile, {
      version: 1,
      stage,
      base,
      conversation: null,
      feedback: [],
      ended: null,
    })
  }

  /** With LF line ends. */
  text(name: string): string | undefined {
    return readTextFile(this.documents, name)?.text.replace(/\r\n?/g, '\n')
  }

  /** What the agent added or changed, among the files that its stage is about. */
  changedFiles({ stage, base }: DraftRecord): DraftFile[] {
    const { root } = this.store
    const belongs = (name: string) =>
      name === 'proposal.md' ||
      (stage === 'plan' &&
        (['plan.md', 'design.md', 'tasks.md'].includes(name) || capabilityOfDelta(name)))
    return walkFolder(this.documents)
      .files.filter(belongs)
      .flatMap((name) => {
        const text = this.text(name) ?? ''
        const current = readDocument(root, path.join(changeFolder(root, this.change), name)) ?? null
        return text === base[name] ? [] : { name, text, current }
      })
  }

  /** Ends the draft. Its files are kept, in case that was a mistake. */
  close(): void {
    this.setAside()
    deleteJsonFile(this.recordFile)
  }

  private setAside(): void {
    if (fs.existsSync(this.documents))
      fs.renameSync(this.documents, path.join(this.stateFolder, `closed-${Date.now()}`))
  }
}
