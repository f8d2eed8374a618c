import { closingQuestion } from '../../agents/endings/closing-question'
import { isChecklistDone } from '../../gate/proofs/work-done'
import type { Config } from '../../specs/config/model'
import type { Site } from './site'

/** What a turn's closing words ask of the user. Undefined if the gate decides, and they are only a note. */
export async function questionForUser(
  message: string,
  { job, worktree }: Pick<Site, 'job' | 'worktree'>,
  config: Config,
): Promise<string | undefined> {
  const question = closingQuestion(message)
  if (!question || question.weight === 'decision') return question?.text
  const checklist = job.group.find(job.id)?.checklist ?? []
  // Changed files and passing checks do not show that all the work is there, as ticked items do.
  const isDone =
    checklist.length > 0
      ? isChecklistDone(checklist, config)
      : question.weight === 'offer' && (await worktree.hasNewWork(config))
  return isDone ? undefined : question.text
}
