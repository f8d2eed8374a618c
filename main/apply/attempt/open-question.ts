import { closingQuestion } from '../../agents/endings/closing-question'
import { isChecklistDone } from '../../gate/proofs/work-done'
import type { Config } from '../../specs/config/model'
import type { AttemptContext } from './context'
import { objectionIn } from './sealed-gate'

/** What a turn's closing words ask of the user. Undefined if the gate decides, and they are only a note. */
export async function questionForUser(
  message: string,
  { job, worktree }: Pick<AttemptContext, 'job' | 'worktree'>,
  config: Config,
): Promise<string | undefined> {
  const isDispute = job.state.sealed.results.length > 0 && objectionIn(message) !== undefined
  const question = isDispute ? undefined : closingQuestion(message)
  if (!question || question.weight === 'decision') return question?.text
  const checklist = job.group.find(job.id)?.checklist ?? []
  // Changed files and passing checks do not show that all the work is there, as ticked items do.
  // A tester is asked to say what it left out.
  const isDone =
    checklist.length > 0
      ? isChecklistDone(checklist, config)
      : (job.isTester || question.weight === 'offer') && (await worktree.hasNewWork(config))
  return isDone ? undefined : question.text
}
