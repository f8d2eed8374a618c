import { readConversation } from '../../main/demo/conversation'
import type { ModelRequest } from '../../main/demo/scripted-model'
import type { Sandbox } from './sandbox'

export function setRoles({ repo }: Sandbox, roles: object, file = 'roles.json'): void {
  repo.write(`.autoflow/${file}`, JSON.stringify({ schemaVersion: 1, ...roles }))
}

/** A lead's call of `file_op`. */
export function fileOp(ops: object[], more = {}) {
  const request = {
    proto: 'autoflow.fileops.v1',
    id: 'R1',
    purpose: 'execute_step',
    summary: 'Do the step',
    done: ['It is done'],
    report: {},
  }
  return { tool: 'mcp__wavedeck__file_op', input: { ...request, ops, ...more } }
}

/** What each of Claude's tool calls so far has returned, parsed where it is JSON. */
export function resultsIn({ messages }: Pick<ModelRequest, 'messages'>) {
  return readConversation(messages).calls.map(({ result }) => {
    const [line] = result.split('\n')
    return line.startsWith('{') ? JSON.parse(line) : result
  })
}

export function rolesLinesIn(history: string): number {
  return history.split('[CCA_ROLES_V1] {').length - 1
}
