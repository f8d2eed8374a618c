import path from 'node:path'
import { z } from 'zod'
import { parseJson } from '../../system/json'
import { count, tokenUsage, type CostEstimate } from '../headless/cli'
import { anyName, findFile } from '../headless/find-file'
import { geminiHome } from './user-settings'

/** A transcript's name ends in this much of the conversation's id. */
const ID_LENGTH = 8

const responseSchema = z.object({
  id: z.string(),
  timestamp: z.string(),
  model: z.string(),
  tokens: z.object({ input: count, cached: count, output: count, thoughts: count }),
})

export const geminiCost: CostEstimate = {
  usualModel: 'gemini-3.1-pro-preview',

  findTranscript: (environment, conversation) =>
    findFile(path.join(geminiHome(environment), '.gemini', 'tmp'), [
      anyName,
      (name) => name === 'chats',
      (name) => name.endsWith(`${conversation.slice(0, ID_LENGTH)}.jsonl`),
    ]),

  readResponse(line) {
    const response = parseJson(line, responseSchema)
    if (!response) return undefined
    const { id, model, timestamp, tokens } = response
    // Thinking is charged as output.
    const usage = tokenUsage(tokens.input, tokens.cached, tokens.output + tokens.thoughts)
    return { id, model, at: timestamp, usage }
  },
}
