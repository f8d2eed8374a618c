import fs from 'node:fs'
import path from 'node:path'
import proofsTemplate from '../../../resources/prompts/proofs.md?raw'
import implementerPrompt from '../../../resources/prompts/sealed/implementer.md?raw'
import testerTemplate from '../../../resources/prompts/sealed/tester.md?raw'
import spawnedTemplate from '../../../resources/prompts/spawned-task-file.md?raw'
import editedPrompt from '../../../resources/prompts/task-edited.md?raw'
import template from '../../../resources/prompts/task-file.md?raw'
import { checksFor } from '../../gate/checks'
import { requirementsOf, scenarioTitles } from '../../gate/sealed/scenarios'
import type { Config } from '../../specs/config/model'
import { announcedTests } from '../../specs/plan/changed-tests'
import type { Task } from '../../specs/plan/model'
import { fenced, fillTemplate, oneLine, startOf } from '../../system/text'
import { assignmentOf } from '../../tasks/assignment'
import { jobDocuments } from '../../tasks/documents'
import type { Job, JobGroup } from '../../tasks/job'
import { hasSealedTests } from '../../tasks/second-opinions'
import { makePrivateFolder, PRIVATE_FOLDER } from '../../worktrees/private-folder'
import { renderFeedback } from '../../worktrees/task-file'

const DOCUMENTS = 'documents'
const BOX = /^(\s*- )\[[ x]\] /gm

/** A task that depends on a whole plan gets the first few results in full, and the rest from Git. */
const MAX_DEPENDENCIES = 20
/** A message is typed into a terminal, and the task file has the rest. */
const MAX_QUOTED = 4000

/** The text of a task file. */
export function renderBrief(job: Job, config: Config, documents: string[]): string {
  const { group, task, state } = job
  const commands = checksFor(config.gate.checks, [task]).map(({ command }) => command)
  const announced = announcedTests(task.description).map((pattern) => `\`${pattern}\``)
  const proofs = fillTemplate(proofsTemplate, {
    commands: fenced(commands.join('\n')),
    announced:
      announced.length > 0
        ? ` The exception is ${announced.join(', ')}, which this task is meant to change.`
        : '',
  })
  const brief = fillTemplate(group.prompt === null ? template : spawnedTemplate, {
    id: job.owner.id,
    name: task.name,
    change: group.name,
    description:
      (job.parent ? withOwnTicks(task) : task.description).trim() || 'The title says it all.',
    dependencies: describeDependencies(group, task),
    documents: listDocuments(documents),
    threshold: config.scoring.threshold,
    supervision:
      describeSupervision(job, config) + (hasSealedTests(job, config) ? implementerPrompt : ''),
    checks:
      commands.length > 0
        ? proofs.trim()
        : '- Run the tests yourself before you say that they pass.',
  })
  return brief + state.feedback.map(renderFeedback).join('')
}

export function renderTesterBrief(
  job: Job,
  config: Config,
  { documents, root }: { documents: string[]; root: string },
): string {
  const { id, task } = job.owner
  const commands = checksFor(config.gate.checks, [task]).map(({ command }) => command)
  const titles = scenarioTitles(root, job).map((title) => `   - ${oneLine(title)}`)
  const brief = fillTemplate(testerTemplate, {
    id,
    name: task.name,
    // The ticks are the implementer's, and none is the tester's to make.
    description: task.description.replace(BOX, '$1').trim() || 'The title says it all.',
    requirements:
      requirementsOf(root, job.owner)
        .map(({ text }) => text)
        .join('\n\n') || 'It names none. Go by its own words.',
    documents: listDocuments(documents),
    titles:
      titles.join('\n') || '   This task has no scenarios or items, so leave the comments out.',
    commands: fenced(commands.join('\n')),
  })
  return brief + job.state.feedback.map(renderFeedback).join('')
}

/** Tells an agent that its task was edited. It has no boxes, which the task file would take for items. */
export function renderEdit({ name, description }: Task, taskFile: string): string {
  const text = startOf(`${name}\n\n${description.replace(BOX, '$1')}`, MAX_QUOTED)
  return fillTemplate(editedPrompt, { text: fenced(text), taskFile }).trim()
}

/** The description has the boxes as the plan has them, and a candidate keeps its own. */
function withOwnTicks({ description, checklist }: Task): string {
  return description.replace(BOX, (box, bullet: string, offset: number) => {
    const [text] = description.slice(offset + box.length).split('\n', 1)
    const item = checklist.find((each) => each.text === text && !each.skipped)
    return item ? `${bullet}[${item.checked ? 'x' : ' '}] ` : box
  })
}

function listDocuments(documents: string[]): string {
  return (
    documents.map((file) => `- \`${file}\``).join('\n') || 'The change has none besides its plan.'
  )
}

function describeSupervision(job: Job, config: Config): string {
  const { planning } = job.state.evidence
  const { requireComplete, files } = config.planning
  const lines = [
    assignmentOf(job, config).reviewer &&
      'A second model then reviews your diff against this task. ',
    planning &&
      `Keep \`${files.taskPlan}\`, \`${files.findings}\` and \`${files.progress}\` up to date as you work.`,
    planning &&
      requireComplete &&
      'Your work is refused while a phase of that plan is not complete, or an error in it has no resolution.',
  ]
  return lines.flatMap((line) => (line ? `- ${line}\n` : [])).join('')
}

function describeDependencies(group: JobGroup, { dependencies }: Task): string {
  if (dependencies.length === 0) return 'This task depends on no other.'
  const lines = dependencies.slice(0, MAX_DEPENDENCIES).map((id) => {
    const {
      lastMerge: merged,
      agent: { lastMessage },
    } = group.states.get(id)
    const commit = merged ? ` It was merged as ${merged.commit.slice(0, 10)}.` : ''
    const report = lastMessage ? ` Its agent reported: ${oneLine(lastMessage, 1000)}` : ''
    return `- ${id}: ${group.find(id)?.name ?? ''}.${commit}${report}`
  })
  const more = dependencies.length - lines.length
  if (more > 0) lines.push(`- And ${more} more: see \`git log --merges\`.`)
  return `These tasks are done, and their code is in your worktree:\n\n${lines.join('\n')}`
}

/** Copies a change's documents into a worktree, which lacks them unless they are committed. Gives their paths there. */
export function copyDocuments(changeFolder: string, worktree: string): string[] {
  const target = path.join(makePrivateFolder(worktree), DOCUMENTS)
  fs.rmSync(target, { recursive: true, force: true })
  return jobDocuments(changeFolder).map((file) => {
    fs.cpSync(path.join(changeFolder, file), path.join(target, file))
    return path.posix.join(PRIVATE_FOLDER, DOCUMENTS, file)
  })
}
