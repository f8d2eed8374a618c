import handOverPrompt from '../../resources/prompts/hand-over.md?raw'
import { changedFiles, rangeSince } from '../git/changed-files'
import { captureFiles } from '../git/snapshot'
import { fenced, fillTemplate } from '../system/text'
import type { TaskSite } from './task-site'

const MAX_FILES = 200

/** What an agent is told when it takes a task over. The files are Git's word, and only the last message is its predecessor's. */
export async function summarizeForSuccessor(
  { context, workspace }: TaskSite,
  predecessor: string,
): Promise<string> {
  const { checkout, record } = workspace
  const { commit } = await captureFiles(checkout, record.copied)
  const files = await changedFiles(
    checkout,
    await rangeSince(checkout, context.change.baseRef, commit),
  )
  const lines = files
    .slice(0, MAX_FILES)
    .map(({ operation, path, added, removed }) => `${operation} ${path} +${added} -${removed}`)
  if (files.length > MAX_FILES) lines.push(`and ${files.length - MAX_FILES} more`)
  return fillTemplate(handOverPrompt, {
    predecessor,
    files: fenced(lines.join('\n') || 'None.'),
    message: fenced(record.lastMessage || 'It was stopped before its turn ended.'),
  })
}
