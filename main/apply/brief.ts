import fs from 'node:fs'
import path from 'node:path'
import spawnedTemplate from '../../resources/prompts/spawned-task-file.md?raw'
import template from '../../resources/prompts/task-file.md?raw'
import { checksFor } from '../gate/checks'
import type { Config } from '../specs/config'
import type { Task } from '../specs/plan/model'
import { unlessMissing } from '../system/files'
import { fenced, fillTemplate, oneLine } from '../system/text'
import { castOf } from './cast'
import type { ChangeState } from './change-state'
import { makePrivateFolder, PRIVATE_FOLDER } from './private-folder'

const DOCUMENTS = 'documents'
/** These are the engine's to keep. An agent that saw them would tick or read the wrong boxes. */
const NOT_DOCUMENTS = ['tasks.md', 'status.yaml', 'checklist-result.md']
/** A task that depends on a whole plan gets the first few results in full, and the rest from Git. */
const MAX_DEPENDENCIES = 20

/** The text of a task file. */
export function renderBrief(
  change: ChangeState,
  task: Task,
  config: Config,
  documents: string[],
): string {
  const commands = checksFor(config.gate.checks, task.checklist).map(({ command }) => command)
  const brief = fillTemplate(change.spawned ? spawnedTemplate : template, {
    id: task.id,
    name: task.name,
    change: change.name,
    description: task.description.trim() || 'The title says it all.',
    dependencies: describeDependencies(change, task),
    documents:
      documents.map((file) => `- \`${file}\``).join('\n') ||
      'The change has none besides its plan.',
    threshold: config.scoring.threshold,
    supervision: describeSupervision(change, task.id, config),
    checks:
      commands.length > 0
        ? `- Wavedeck also runs these commands itself, and each must pass:\n\n${fenced(commands.join('\n'))}\n`
        : '- Run the tests yourself before you say that they pass.',
  })
  return brief + change.record(task.id).feedback.map(renderFeedback).join('')
}

export function renderFeedback(feedback: string): string {
  return `\n## Feedback\n\n${feedback.trim()}\n`
}

function describeSupervision(change: ChangeState, id: string, config: Config): string {
  const record = change.record(id)
  const { requireComplete, files } = config.planning
  const lines = [
    castOf(change, id, config).reviewer &&
      'A second model then reviews your diff against this task. Weakening a test or a check is flagged to it.',
    record.planning &&
      `Keep \`${files.taskPlan}\`, \`${files.findings}\` and \`${files.progress}\` up to date as you work.`,
    record.planning &&
      requireComplete &&
      'Your work is refused while a phase of that plan is not complete, or an error in it has no resolution.',
  ]
  return lines.flatMap((line) => (line ? `- ${line}\n` : [])).join('')
}

function describeDependencies(change: ChangeState, { dependencies }: Task): string {
  if (dependencies.length === 0) return 'This task depends on no other.'
  const lines = dependencies.slice(0, MAX_DEPENDENCIES).map((id) => {
    const { merged, lastMessage } = change.record(id)
    const commit = merged ? ` It was merged as ${merged.commit.slice(0, 10)}.` : ''
    const report = lastMessage ? ` Its agent reported: ${oneLine(lastMessage, 1000)}` : ''
    return `- ${id}: ${change.find(id)?.name ?? ''}.${commit}${report}`
  })
  const more = dependencies.length - lines.length
  if (more > 0) lines.push(`- And ${more} more: see \`git log --merges\`.`)
  return `These tasks are done, and their code is in your worktree:\n\n${lines.join('\n')}`
}

/** Copies a change's documents into a worktree, which lacks them unless they are committed. Gives their paths there. */
export function copyDocuments(changeFolder: string, worktree: string): string[] {
  const target = path.join(makePrivateFolder(worktree), DOCUMENTS)
  fs.rmSync(target, { recursive: true, force: true })
  return listDocuments(changeFolder).map((file) => {
    fs.cpSync(path.join(changeFolder, file), path.join(target, file))
    return path.posix.join(PRIVATE_FOLDER, DOCUMENTS, file)
  })
}

/** Links are left out: one could point at any file of the user's. */
export function listDocuments(changeFolder: string, subfolder = ''): string[] {
  const entries =
    unlessMissing(() =>
      fs.readdirSync(path.join(changeFolder, subfolder), { withFileTypes: true }),
    ) ?? []
  return entries.flatMap((entry) => {
    const file = path.posix.join(subfolder, entry.name)
    if (entry.name.startsWith('.') || NOT_DOCUMENTS.includes(file)) return []
    if (entry.isDirectory()) return listDocuments(changeFolder, file)
    return entry.isFile() ? file : []
  })
}
