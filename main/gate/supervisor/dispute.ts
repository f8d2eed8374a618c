import fs from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import { msg } from '#contract/message'
import type { Review } from '#contract/review'
import type { SealedTest } from '#contract/second-opinions'
import instructions from '../../../resources/prompts/sealed/arbiter.md?raw'
import type { Task } from '../../specs/plan/model'
import { fenced, plainText, startOf } from '../../system/text'
import type { Requirement } from '../sealed/scenarios'
import type { SealedFiles } from '../sealed/store'
import { askThroughRateLimits, type ReviewRequest } from './review'

const FILE_LENGTH = 30_000

const rulingSchema = z.object({
  decision: z.enum(['keep', 'drop', 'correct', 'unclear']),
  tests: z
    .array(z.string())
    .describe('The failing tests to drop or correct, by their exact names.'),
  reason: z
    .string()
    .describe('The words of the task that decide it. For `correct`, also what to change.'),
})
const RULING_JSON_SCHEMA = z.toJSONSchema(rulingSchema, { target: 'draft-7' })

export type Ruling = z.infer<typeof rulingSchema>

export interface Dispute {
  task: Task
  requirements: Requirement[]
  /** What the implementer says. */
  objection: string
  failing: SealedTest[]
  files: SealedFiles
}

/** Asks the supervisor whether a sealed test is right. With no ruling, a person decides. */
export async function requestRuling(
  request: Omit<ReviewRequest, 'input'>,
  dispute: Dispute,
  signal: AbortSignal,
): Promise<{ review: Review; ruling: Ruling | undefined }> {
  const { config, worktree, folder, processes } = request
  const instructionsFile = path.join(folder, 'instructions.md')
  fs.mkdirSync(folder, { recursive: true })
  fs.writeFileSync(instructionsFile, instructions)
  const start = performance.now()
  const shot = {
    ...{ instructionsFile, processes, prompt: render(dispute), schema: RULING_JSON_SCHEMA },
    cwd: worktree.folder,
    readable: [folder],
    environment: worktree.environment,
    model: config.model,
    // The implementer's conversation must never hold the tests.
    fork: null,
    timeoutMs: config.timeoutMs,
  }
  const result = await askThroughRateLimits(shot, request, signal)
  const ruling = 'failure' in result ? undefined : rulingSchema.safeParse(result.answer).data
  const verdicts = {
    keep: 'refused',
    drop: 'approved',
    correct: 'approved',
    unclear: 'none',
  } as const
  const review: Review = {
    at: new Date().toISOString(),
    subject: 'dispute',
    by: 'model',
    reviewer: request.reviewer.name,
    verdict: ruling ? verdicts[ruling.decision] : 'none',
    feedback:
      'failure' in result
        ? result.failure
        : ruling
          ? startOf(plainText(ruling.reason).trim(), 8000)
          : msg('supervisor.notAVerdict'),
    question: dispute.objection,
    planUpdates: [],
    commit: null,
    round: null,
    costUsd: result.costUsd,
    durationMs: Math.round(performance.now() - start),
  }
  return { review, ruling }
}

function render({ task, requirements, objection, failing, files }: Dispute): string {
  return [
    `# A dispute about the sealed tests of task ${task.id}: ${task.name}`,
    `## The task\n\n${fenced(task.description || task.name)}`,
    ...requirements.map(({ text }) => `## A requirement that it serves\n\n${fenced(text)}`),
    `## What the implementer says\n\n${fenced(objection)}`,
    '## The tests that fail',
    ...failing.map(({ name, message }) => fenced(`${name}\n\n${message}`)),
    '## The sealed files',
    ...[...files].map(
      ([file, { content }]) => `${file}:\n${fenced(startOf(content.toString(), FILE_LENGTH))}`,
    ),
  ].join('\n\n')
}
