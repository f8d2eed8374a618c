import type { ServerResponse } from 'node:http'
import { sendMessage, type Answer } from '../../../main/demo/model-response'
import { sendFailure, type Move, type Play } from './script'

type Action = Exclude<Move, { fail: number } | { say: string } | { tool: string }>

const ERROR_TYPES = { 401: 'authentication_error', 429: 'rate_limit_error' }

/** Anthropic's Messages API, which Claude Code, OpenCode and Qwen Code speak. */
export async function serveMessages(
  cli,
  body,
  response: ServerResponse,
  play: Play,
): Promise<void> {
  const tools = (body.tools ?? []).map((tool) => tool.name)
  // Only the request for a conversation's title has no tools.
  if (tools.length === 0) return sendMessage(response, body, { text: '{"title":"A task"}' })

  const move = await play({ cli, model: body.model, history: JSON.stringify(body.messages), tools })
  if ('fail' in move) {
    const type = ERROR_TYPES[move.fail] ?? 'invalid_request_error'
    const error = { type, message: `Scripted ${move.fail}` }
    return sendFailure(response, move, { type: 'error', error })
  }
  if ('say' in move) return sendMessage(response, body, { text: move.say })
  if ('tool' in move) return sendMessage(response, body, move)
  sendMessage(response, body, { claude: inClaude, opencode: inOpenCode, qwen: inQwen }[cli](move))
}

function inClaude(move: Action): Answer {
  if ('verdict' in move) return { tool: 'StructuredOutput', input: { ...move.verdict } }
  if ('run' in move) return { tool: 'Bash', input: { command: move.run } }
  if ('read' in move) return { tool: 'Read', input: { file_path: move.read } }
  if ('write' in move)
    return { tool: 'Write', input: { file_path: move.write, content: move.content } }
  const input = { file_path: move.edit, old_string: move.from, new_string: move.to }
  return { tool: 'Edit', input }
}

function inQwen(move: Action): Answer {
  if ('verdict' in move) return { text: JSON.stringify(move.verdict) }
  const names = { Bash: 'run_shell_command', Read: 'read_file', Write: 'write_file', Edit: 'edit' }
  const { tool, input } = inClaude(move)
  return { tool: names[tool], input: { ...input, ...('run' in move && { is_background: false }) } }
}

function inOpenCode(move: Action): Answer {
  if ('verdict' in move) return { text: JSON.stringify(move.verdict) }
  if ('run' in move) return { tool: 'bash', input: { command: move.run, description: 'Run' } }
  if ('read' in move) return { tool: 'read', input: { filePath: move.read } }
  if ('write' in move)
    return { tool: 'write', input: { filePath: move.write, content: move.content } }
  return { tool: 'edit', input: { filePath: move.edit, oldString: move.from, newString: move.to } }
}
