import path from 'node:path'
import { msg } from '#contract/message'
import { inEnglish } from '#contract/messages/render'
import briefTemplate from '../../resources/prompts/lead/executor-brief.md?raw'
import { closingQuestion } from '../agents/endings/closing-question'
import { changedFiles } from '../git/changed-files'
import { restorePaths } from '../git/snapshot'
import { reason } from '../system/reason'
import { fenced, fillTemplate, oneLine } from '../system/text'
import type { Executor } from '../tasks/assignment'
import { KeptFiles } from '../worktrees/kept-files'
import { renderFeedback } from '../worktrees/task-file'
import { expectedFiles, shortfallsOf, type ExpectedFiles } from './expected-files'
import { FilesOutsideGit } from './files-outside-git'
import { runExecutor, secondOpinion, type LeadContext } from './lead-context'
import { isWritable, nameIn, pathsOf } from './paths'
import { failure, type Edit, type FileOpsRequest, type Halt } from './protocol'

interface Batch {
  request: FileOpsRequest
  edits: Edit[]
  executor: Executor
  /** Takes what the executor and its overseer said. */
  note: (text: string) => void
  /** Takes the changed files that Git does not see. */
  noteOutsideGit: (files: string[]) => void
  /** Asks about a file that the request did not name. */
  mayChange: (file: string) => Promise<boolean>
}

/** Has the executor make some edits. These programs exit with 0 when an edit was refused, so only the files tell. */
export async function delegateEdits(
  context: LeadContext,
  batch: Batch,
  signal: AbortSignal,
): Promise<Halt | undefined> {
  const { checkout, job } = context
  const expected = expectedFiles(checkout.folder, batch.edits)
  if ('misfit' in expected)
    return failure(
      `The patch does not fit ${expected.misfit}, so nothing was changed.`,
      'Read the file again, and make the patch from what it holds now.',
    )
  const base = await context.worktree.capture()
  const copies = path.join(job.stateFolder, 'before-executor')
  const outside = await FilesOutsideGit.record(checkout, base, copies)
  try {
    return await runUntilDone(context, batch, { base, outside, expected }, signal)
  } finally {
    await outside.discard()
  }
}

/** How the files stood before the executor's first turn, and what they are to hold. */
interface Baseline {
  base: string
  outside: FilesOutsideGit
  expected: ExpectedFiles
}

async function runUntilDone(
  context: LeadContext,
  batch: Batch,
  baseline: Baseline,
  signal: AbortSignal,
): Promise<Halt | undefined> {
  const { request, edits, executor, note } = batch
  const { base, outside, expected } = baseline
  const { checkout } = context
  const brief = renderBrief(request, edits)
  const permitted = new Set(edits.flatMap(pathsOf).map((file) => nameIn(checkout.folder, file)))
  let fault = ''
  for (let attempt = 0; attempt < request.constraints.max_attempts; attempt++) {
    await context.requestStatus.unpaused(signal)
    context.requestStatus.show({
      state: 'running',
      reason: reason('delegating', { agent: executor.agent.name, what: oneLine(request.summary) }),
    })
    const prompt = brief + (fault && renderFeedback(fault))
    const claim = await runExecutor(context, executor.agent, prompt, signal)
    if (claim) note(`${executor.agent.name} said: ${oneLine(claim, 2000)}`)
    const range = { base, head: await context.worktree.capture() }
    const inGit = (await changedFiles(checkout, range)).flatMap(({ path, oldPath }) =>
      oldPath ? [path, oldPath] : path,
    )

    const outsideGit = await outside.changed(range.head)
    const changed = [...new Set([...inGit, ...outsideGit])]
    const unnamed = changed.filter((file) => !permitted.has(file))
    const refused = await takeBackUnpermitted(context, batch, baseline, unnamed)
    batch.noteOutsideGit(outsideGit.filter((file) => !outside.wasPutBack(file)))
    if (refused) return refused
    for (const file of changed) permitted.add(file)

    const stray = changed.filter((file) => !isWritable(checkout.folder, request, file))
    if (stray.length > 0)
      return failure(
        `The executor changed files outside writable_roots: ${stray.join(', ')}.`,
        'Have them put back.',
      )
    const question = changed.length === 0 ? closingQuestion(claim)?.text : undefined
    if (question) return { status: 'ask', ask: { questions: [question] } }

    const isIdle = changed.length === 0 && edits.some(({ op }) => op === 'implement')
    fault = isIdle ? 'No file was changed.' : shortfallsOf(checkout.folder, expected).join('\n')
    if (fault) continue
    const { overseer } = executor
    if (!overseer) return undefined
    const review = await secondOpinion(context, overseer, { goal: brief, range, claim }, signal)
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
  { job, worktree }: LeadContext,
  { mayChange }: Batch,
  { base, outside }: Baseline,
  files: string[],
): Promise<Halt | undefined> {
  const names: string[] = []
  for (const file of files) if (!(await mayChange(file))) names.push(file)
  if (names.length === 0) return undefined
  const { id } = await worktree.snapshots.take('rewind', msg('snapshot.beforePutBack', { names }))
  const undone = names.filter((name) => outside.canPutBack(name))
  const left = names.filter((name) => !outside.canPutBack(name))
  // The snapshot lacks the ignored ones.
  new KeptFiles(job, id).takeOut(undone)
  if (undone.length > 0) await restorePaths(worktree.checkout, base, undone)
  await outside.putBack(undone)
  const sentences = [
    'The executor changed files that it may not.',
    undone.length > 0 && `These were put back: ${undone.join(', ')}.`,
    left.length > 0 && `These are dependencies, and must be installed again: ${left.join(', ')}.`,
  ]
  return failure(sentences.filter(Boolean).join(' '))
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
