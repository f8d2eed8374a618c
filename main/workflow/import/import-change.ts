import path from 'node:path'
import type { Params, Result } from '#contract/requests'
import type { FileReport } from '#contract/workflow'
import type { Checkout } from '../../git/core'
import type { Conversion } from '../../specs/import/conversion'
import { changeFolder } from '../../specs/paths'
import { parsePlan } from '../../specs/plan/parse'
import { renderPlan } from '../../specs/plan/render'
import { readStatus } from '../../specs/status'
import { badInput, explained } from '../../system/problem'
import type { ProjectStore } from '../../system/project-store'
import { fenced } from '../../system/text'
import { claimName } from '../change-name'
import { createDocument } from '../documents'
import { recordNewChange } from '../specify'
import { markStage } from '../stages'
import { markHandled } from './find'
import { readRelatedDocuments } from './related-documents'
import { convert, readSource } from './source'
import { suggestName } from './suggest-name'

type Request<Method extends 'change.import' | `import.${'preview' | 'asProposal'}`> = Omit<
  Params<Method>,
  'project'
>

/** The tools that keep a feature's documents in a folder with its list. */
const WITH_DOCUMENTS = ['spec-kit', 'kiro', 'openspec']

export function previewImport(
  root: string,
  { source, ...choices }: Request<'import.preview'>,
): Result<'import.preview'> {
  const conversion = convert(root, readSource(root, source), choices)
  return { ...summaryOf(conversion), tags: conversion.tags ?? [] }
}

/** Makes a change from another tool's task list, backlog or plan. The original files are only read. */
export async function importChange(
  repository: Checkout,
  store: ProjectStore,
  { name, source: given, ...choices }: Request<'change.import'>,
): Promise<Result<'change.import'>> {
  const { root } = store
  const source = readSource(root, given)
  const conversion = convert(root, source, choices)
  const { format, language, tasks, overview, guesses } = conversion
  const change = await claimName(repository, name ?? suggestName(root, source, conversion), {
    isChosen: name !== undefined,
  })
  const planText = renderPlan({ change, language, tasks })
  const plan = parsePlan(planText, source.path)
  const hasDocuments = WITH_DOCUMENTS.includes(format) || path.basename(source.path) === 'tasks.md'
  const { documents, warnings } =
    'path' in given && hasDocuments
      ? readRelatedDocuments(root, source.path)
      : { documents: [], warnings: [] }
  if (overview?.trim()) {
    const isTaken = documents.some((document) => document.name.toLowerCase() === 'plan.md')
    documents.push({ name: isTaken ? 'overview.md' : 'plan.md', text: `${overview.trim()}\n` })
  }

  const files = createChange(root, change, [{ name: 'tasks.md', text: planText }, ...documents])
  markStage(root, change, readStatus(root, change), 'plan', 'completed')
  markHandled(store, [source.path])
  return {
    change,
    ...summaryOf(conversion),
    guesses,
    files,
    warnings: [...plan.warnings, ...warnings],
  }
}

/** Makes a change whose proposal is the file, which is where the planning agent starts from. */
export async function importAsProposal(
  repository: Checkout,
  store: ProjectStore,
  { name, source: given }: Request<'import.asProposal'>,
): Promise<Result<'import.asProposal'>> {
  const { root } = store
  const source = readSource(root, given)
  const [file, ...others] = source.files
  if (!file?.text.trim() || others.length > 0)
    throw badInput({ file: source.path, ...explained('import.nothingToDraft') })
  const change = await claimName(repository, name ?? suggestName(root, source), {
    isChosen: name !== undefined,
  })
  const isProse = /\.(?:md|markdown|txt)$/i.test(file.path)
  const text = isProse ? file.text : `# ${path.basename(file.path)}\n\n${fenced(file.text)}\n`
  // An OpenSpec change keeps its deltas and its own proposal, even if its list cannot be read.
  const { documents, warnings } =
    'path' in given && path.basename(file.path) === 'tasks.md'
      ? readRelatedDocuments(root, file.path)
      : { documents: [], warnings: [] }
  const own = documents.find((document) => document.name === 'proposal.md')
  if (own) own.text = `${own.text.trimEnd()}\n\n${text}`
  else documents.unshift({ name: 'proposal.md', text })

  const files = createChange(root, change, documents)
  markStage(root, change, readStatus(root, change), 'specify', 'completed')
  markHandled(store, [source.path])
  return { change, files, warnings }
}

function createChange(
  root: string,
  change: string,
  documents: { name: string; text: string }[],
): FileReport[] {
  const files = documents.map(({ name, text }) =>
    createDocument(root, path.join(changeFolder(root, change), name), text),
  )
  recordNewChange(root, change)
  return files
}

function summaryOf({ format, tasks, groupedTasks }: Conversion) {
  const items = tasks.reduce((count, { checklist }) => count + checklist.length, 0)
  return { format, tasks: tasks.length, items, groupedTasks: groupedTasks ?? null }
}
