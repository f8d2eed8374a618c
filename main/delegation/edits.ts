import fs from 'node:fs'
import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import { msg } from '#contract/message'
import { inEnglish } from '#contract/messages/render'
import briefTemplate from '../../resources/prompts/lead/executor-brief.md?raw'
import { closingQuestion } from '../agents/question'
import { changedFiles } from '../git/changed-files'
import { restorePaths } from '../git/snapshot'
import { parseJson } from '../system/json'
import { reason } from '../system/reason'
import { fenced, fillTemplate, oneLine } from '../system/text'
import type { Executor } from '../tasks/assignment'
import { renderFeedback } from '../worktrees/task-file'
import { runExecutor, secondOpinion, type LeadSite } from './lead-site'
import { failure, type Edit, type FileOpsRequest, type Halt } from './file-ops'
import { isWritable, pathsOf } from './paths'

interface Batch {
  request: FileOpsRequest
  edits: Edit[]
  executor: Executor
  /** Takes what the executor and its overseer said. */
  note: (text: string) => void
  /** Asks about a file that the request did not name. */
  mayChange: (file: string) => Promise<boolean>
}

/** Has the executor make some edits. These programs exit with 0 when an edit was refused, so only the files tell. */
export async function delegateEdits(
  site: LeadSite,
  batch: Batch,
  signal: AbortSignal,
): Promise<Halt | undefined> {
  const { request, edits, executor, note } = batch
  const { checkout } = site
  const brief = renderBrief(request, edits)
  const base = await site.worktree.capture()
  const permitted = new Set(edits.flatMap(pathsOf).map((file) => nameIn(checkout.folder, file)))
  let fault = ''
  for (let attempt = 0; attempt < request.constraints.max_attempts; attempt++) {
    await site.standIn.unpaused(signal)
    site.standIn.show({
      state: 'running',
      reason: reason('delegating', { agent: executor.agent.name, what: oneLine(request.summary) }),
    })
    const prompt = brief + (fault && renderFeedback(fault))
    const claim = await runExecutor(site, executor.agent, prompt, signal)
    if (claim) note(`${executor.agent.name} said: ${oneLine(claim, 2000)}`)
    const range = { base, head: await site.worktree.capture() }
    const changed = (await changedFiles(checkout, range)).flatMap(({ path, oldPath }) =>
      oldPath ? [path, oldPath] : path,
    )

    const unnamed = changed.filter((file) => !permitted.has(file))
    const refused = await takeBackUnpermitted(site, batch, base, unnamed)
    if (refused) return refused
    for (const file of changed) permitted.add(file)

    const stray = changed.filter((file) => !isWritable(checkout.folder, request, file))
    if (stray.length > 0)
      return failure(
        `The executor changed files outside writable_roots: ${stray.join(', ')}.`,
        'Have them put back.',
      )
    const question = changed.length === 0 ? closingQuestion(claim) : undefined
    if (question) return { status: 'ask', ask: { questions: [question] } }

    fault = edits.flatMap((edit) => shortfallOf(edit, checkout.folder, changed) ?? []).join('\n')
    if (fault) continue
    const { overseer } = executor
    if (!overseer) return undefined
    const review = await secondOpinion(site, overseer, { goal: brief, range, claim }, signal)
    const feedback = inEnglish(review.feedback)
    const given = review.verdict === 'none' ? 'no verdict' : `"${review.verdict}"`
    note(`${overseer.name} reviewed it, and gave ${given}: ${oneLine(feedback, 2000)}`)
    if (review.verdict === 'approved') return undefined
    if (review.verdict === 'none')
      return failure(`${overseer.name} gave no verdict on the edits. ${feedback}`)
    fault = `${overseer.name} reviewed your edits, and refused them: ${feedback}`
  }
  return failure(fault, 'See proof.notes for what the executor said.')
}

/** An executor changes what it likes, so the files that nobody named are judged afterwards. */
async function takeBackUnpermitted(
  { worktree }: LeadSite,
  { mayChange }: Batch,
  base: string,
  files: string[],
): Promise<Halt | undefined> {
  const names: string[] = []
  for (const file of files) if (!(await mayChange(file))) names.push(file)
  if (names.length === 0) return undefined
  await worktree.snapshots.take('rewind', msg('snapshot.beforePutBack', { names }))
  await restorePaths(worktree.checkout, base, names)
  return failure(
    `The executor changed files that it may not, and they were put back: ${names.join(', ')}.`,
  )
}

/** A path as Git names it. */
function nameIn(worktree: string, file: string): string {
  return path.relative(worktree, path.resolve(worktree, file)).replaceAll(path.sep, '/')
}

function shortfallOf(edit: Edit, worktree: string, changed: string[]): string | undefined {
  if (edit.op === 'implement') return changed.length > 0 ? undefined : 'No file was changed.'
  if (edit.op === 'apply_patch') {
    const untouched = pathsOf(edit).filter((file) => !changed.includes(nameIn(worktree, file)))
    return untouched.length > 0
      ? `The patch was not applied to ${untouched.join(', ')}.`
      : undefined
  }
  const file = path.resolve(worktree, edit.path)
  if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile())
    return `${edit.path} was not written.`
  const text = fs.readFileSync(file, 'utf8')
  // A brief and a patch both lose how a file ends.
  const isSame =
    edit.op === 'write_json'
      ? isDeepStrictEqual(parseJson(text, z.unknown()), edit.value)
      : text.trimEnd() === edit.content.trimEnd()
  return isSame ? undefined : `${edit.path} does not hold what was asked for.`
}

function renderBrief({ id, summary, done, constraints }: FileOpsRequest, edits: Edit[]): string {
  return fillTemplate(briefTemplate, {
    id: oneLine(id),
    summary: oneLine(summary),
    edits: edits.map((edit, index) => `## ${index + 1}. ${describeEdit(edit)}`).join('\n\n'),
    done: done.map((condition) => `- ${oneLine(condition, 2000)}`).join('\n'),
    roots: constraints.writable_roots.join(', '),
  })
}

export function describeEdit(edit: Edit): string {
  switch (edit.op) {
    case 'write_file':
      return `Write exactly this to ${edit.path}\n\n${fenced(edit.content)}`
    case 'write_json':
      return `Write this JSON to ${edit.path}\n\n${fenced(JSON.stringify(edit.value, null, 2))}`
    case 'apply_patch':
      return `Apply this patch\n\n${fenced(edit.patch)}`
    case 'implement':
      return `Make this change\n\n${edit.instructions}`
  }
}
