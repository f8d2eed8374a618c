import path from 'node:path'
import { z } from 'zod'
import { parseJson } from '../../system/json'
import { count, tokenUsage, type CostEstimate } from '../headless/cli'
import { anyName, findFile } from '../headless/find-file'
import { codexHome } from './config'

const RECORD = 'token_usage_record'
const recordSchema = z.object({
  type: z.literal(RECORD),
  timestamp: z.string(),
  payload: z.object({
    response_id: z.string(),
    model: z.string(),
    usage: z.object({ input_tokens: count, cached_input_tokens: count, output_tokens: count }),
  }),
})

export const codexCost: CostEstimate = {
  usualModel: 'gpt-5.5',

  findTranscript: (environment, conversation) =>
    findFile(path.join(codexHome(environment), 'sessions'), [
      ...[anyName, anyName, anyName],
      (name) => name.endsWith(`${conversation}.jsonl`),
    ]),

  readResponse(line) {
    const record = line.includes(RECORD) ? parseJson(line, recordSchema) : undefined
    if (!record) return undefined
    const { response_id: id, model, usage } = record.payload
    const tokens = tokenUsage(usage.input_tokens, usage.cached_input_tokens, usage.output_tokens)
    return { id, model, at: record.timestamp, usage: tokens }
  },
}
