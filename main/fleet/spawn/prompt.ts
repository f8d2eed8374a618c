import continuedPrompt from '../../../resources/prompts/continued-from.md?raw'
import folderPrompt from '../../../resources/prompts/spawned-in-folder.md?raw'
import { SPEC_FOLDER } from '../../specs/paths'
import { fenced, fillTemplate } from '../../system/text'
import type { QuotedIssue } from '../../tasks/issues'
import type { SpawnedAgent } from '../spawned-agent'

/** What a new agent is told. `earlier` is the agent whose work it continues. */
export function spawnPrompt(
  { prompt, issues, folder }: { prompt?: string; issues: QuotedIssue[]; folder?: string },
  earlier: SpawnedAgent | undefined,
): string {
  return [prompt, describeGoal(issues), describeFolder(folder), earlier && describeEarlier(earlier)]
    .filter(Boolean)
    .join('\n\n')
}

/**
 * A forge closes the issue that directly follows "Resolve". The words between them prevent that
 * when the prompt is quoted in a commit or a pull request.
 */
function describeGoal(issues: QuotedIssue[]): string | undefined {
  if (issues.length === 0) return undefined
  const references = issues.map(({ repository, number }) => `${repository}#${number}`)
  return `Resolve the ${issues.length === 1 ? 'issue' : 'issues'} ${references.join(', ')}.`
}

/** The agent itself starts at the top, where the project's settings are and its rules on paths apply. */
function describeFolder(folder: string | undefined): string | undefined {
  if (!folder || folder.split('/')[0] === SPEC_FOLDER) return undefined
  return fillTemplate(folderPrompt, { folder: JSON.stringify(folder) }).trim()
}

function describeEarlier({ prompt, onlyJob: { id, state } }: SpawnedAgent): string {
  const values = {
    id,
    prompt: fenced(prompt),
    report: fenced(state.agent.lastMessage || 'Nothing.'),
  }
  return fillTemplate(continuedPrompt, values).trim()
}
