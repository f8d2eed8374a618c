import type { ServerResponse } from 'node:http'
import { sendJson } from '../../../main/demo/model-response'
import { sendFailure, TOKENS, type Move, type Play } from './script'

const STATUSES = { 400: 'INVALID_ARGUMENT', 401: 'UNAUTHENTICATED', 429: 'RESOURCE_EXHAUSTED' }

/** As much of the Gemini API as Gemini CLI needs. */
export async function serveGemini(
  route: string,
  body,
  response: ServerResponse,
  play: Play,
): Promise<void> {
  const [, model, method] = /models\/(.+):(\w+)$/.exec(route)
  if (method === 'countTokens') return sendJson(response, { totalTokens: TOKENS.input })
  // Only the CLI's side questions, such as which model to use, are not streamed.
  if (method === 'generateContent') return sendJson(response, answer({ text: '{}' }))

  const move = await play({
    cli: 'gemini',
    model,
    history: JSON.stringify(body.contents),
    tools: (body.tools ?? []).flatMap((group) => group.functionDeclarations ?? []).map(nameOf),
  })
  if ('fail' in move) return sendFailure(response, move, { error: errorOf(move) })
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  response.end(`data: ${JSON.stringify(answer(partOf(move)))}\n\n`)
}

const nameOf = (tool) => tool.name

function errorOf({ fail, retryAfterSeconds }: Extract<Move, { fail: number }>): object {
  const type = 'type.googleapis.com/google.rpc.RetryInfo'
  const details = retryAfterSeconds ? [{ '@type': type, retryDelay: `${retryAfterSeconds}s` }] : []
  return { code: fail, status: STATUSES[fail], message: `Scripted ${fail}`, details }
}

function answer(part: object): object {
  return {
    candidates: [{ index: 0, content: { role: 'model', parts: [part] }, finishReason: 'STOP' }],
    usageMetadata: {
      promptTokenCount: TOKENS.input,
      cachedContentTokenCount: TOKENS.cached,
      candidatesTokenCount: TOKENS.output,
      totalTokenCount: TOKENS.input + TOKENS.output,
    },
  }
}

function partOf(move: Exclude<Move, { fail: number }>): object {
  if ('say' in move) return { text: move.say }
  if ('verdict' in move) return { text: JSON.stringify(move.verdict) }
  if ('tool' in move) return call(move.tool, move.input)
  if ('run' in move) return call('run_shell_command', { command: move.run })
  if ('read' in move) return call('read_file', { file_path: move.read })
  if ('write' in move) return call('write_file', { file_path: move.write, content: move.content })
  const { edit, from, to } = move
  return call('replace', { file_path: edit, old_string: from, new_string: to, instruction: 'Edit' })
}

const call = (name: string, args: object) => ({ functionCall: { name, args } })
