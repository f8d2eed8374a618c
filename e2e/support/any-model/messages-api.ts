import type { ServerResponse } from 'node:http'
import { sendMessage, type Answer } from '../../../main/demo/model-response'
import { sendFailure, type Move, type Play } from './script'

type Action = Exclude<Move, { fail: number } | { say: string } | { tool: string }>

const DIALECTS = {
  claude: inClaude,
  'claude-acp': (move) => ('verdict' in move ? asText(move) : inClaude(move)),
  opencode: inOpenCode,
  kilo: inOpenCode,
  qwen: inQwen,
  copilot: inCopilot,
  kimi: inKimi,
  cline: inCline,
}
const ERROR_TYPES = { 401: 'authentication_error', 429: 'rate_limit_error' }

/** Anthropic's Messages API, which most of the agents speak. */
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
  sendMessage(response, body, DIALECTS[cli](move))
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
  if ('verdict' in move) return asText(move)
  const names = { Bash: 'run_shell_command', Read: 'read_file', Write: 'write_file', Edit: 'edit' }
  const { tool, input } = inClaude(move)
  return { tool: names[tool], input: { ...input, ...('run' in move && { is_background: false }) } }
}

function inOpenCode(move: Action): Answer {
  if ('verdict' in move) return asText(move)
  if ('run' in move) return { tool: 'bash', input: { command: move.run, description: 'Run' } }
  if ('read' in move) return { tool: 'read', input: { filePath: move.read } }
  if ('write' in move)
    return { tool: 'write', input: { filePath: move.write, content: move.content } }
  return { tool: 'edit', input: { filePath: move.edit, oldString: move.from, newString: move.to } }
}

function inCopilot(move: Action): Answer {
  if ('verdict' in move) return asText(move)
  if ('run' in move) return { tool: 'bash', input: { command: move.run, description: 'Run' } }
  if ('read' in move) return { tool: 'view', input: { path: move.read } }
  if ('write' in move)
    return { tool: 'create', input: { path: move.write, file_text: move.content } }
  return { tool: 'edit', input: { path: move.edit, old_str: move.from, new_str: move.to } }
}

function inKimi(move: Action): Answer {
  if ('verdict' in move) return asText(move)
  const { tool, input } = inClaude(move)
  const { file_path: path, ...rest } = input
  return { tool, input: { path, ...rest } }
}

function inCline(move: Action): Answer {
  if ('verdict' in move) return asText(move)
  if ('run' in move) return { tool: 'run_commands', input: { commands: [move.run] } }
  if ('read' in move) return { tool: 'read_files', input: { files: [{ path: move.read }] } }
  if ('write' in move)
    return { tool: 'editor', input: { path: move.write, new_text: move.content } }
  return { tool: 'editor', input: { path: move.edit, old_text: move.from, new_text: move.to } }
}

function asText({ verdict }: { verdict: object }): Answer {
  return { text: JSON.stringify(verdict) }
}
