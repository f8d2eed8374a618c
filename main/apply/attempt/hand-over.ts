import handOverPrompt from '../../../resources/prompts/hand-over.md?raw'
import { changedFiles, rangeSince } from '../../git/changed-files'
import { fenced, fillTemplate } from '../../system/text'
import type { Agent } from '../../tasks/assignment'
import type { AttemptContext } from './context'

const MAX_FILES = 200

/** Tells an agent that takes over from another what is done. The files are Git's word, and only the last message is its predecessor's. */
export async function handOverIfNew(
  { job, worktree }: AttemptContext,
  agent: Agent,
): Promise<void> {
  const { workedBy: predecessor, lastMessage } = job.state.agent
  if (predecessor === null || predecessor === agent.name || job.state.agent.starts === 0) return
  const { checkout } = worktree
  const files = await changedFiles(
    checkout,
    await rangeSince(checkout, job.place.base, await worktree.capture()),
  )
  const lines = files
    .slice(0, MAX_FILES)
    .map(({ operation, path, added, removed }) => `${operation} ${path} +${added} -${removed}`)
  if (files.length > MAX_FILES) lines.push(`and ${files.length - MAX_FILES} more`)
  const text = fillTemplate(handOverPrompt, {
    predecessor,
    files: fenced(lines.join('\n') || 'None.'),
    message: fenced(lastMessage || 'It was stopped before its turn ended.'),
  })
  job.dispatch({ type: 'feedbackGiven', text })
  job.dispatch({ type: 'agentReplaced', agent: agent.name })
}
