import type { Params } from '#contract/requests'
import { request } from '../../bridge/client'
import { withConsent } from '../../consent/consent-flow'
import { getProject } from '../../projects/project-store'

/** A message that is typed to an agent which has ended starts it again, and that may need consent. */
export function sendInput(at: Params<'terminal.attach'>, data: string): Promise<unknown> {
  const { project, terminal } = at
  const change = getProject(project)?.view.terminals.find(({ id }) => id === terminal)?.change
  const pieces = [data]
  // A message that was refused is still in its line, so Enter alone sends it again.
  const send = () => request('terminal.input', { ...at, data: pieces.pop() ?? '\r' })
  return change ? withConsent({ project, change }, send) : send()
}
