import type { ToolCallUpdate } from '@agentclientprotocol/sdk'
import { z } from 'zod'

const pieceSchema = z.object({ data: z.string() }).optional()
const metaSchema = z
  .object({ terminal_output: pieceSchema, terminal_output_delta: pieceSchema })
  .catch({})
const resultsSchema = z.array(z.object({ result: z.string() })).catch([])

/** Codex's adapter sends what a command prints beside the protocol's own fields, a piece at a time. */
export function printedIn({ _meta }: ToolCallUpdate): string {
  const meta = metaSchema.parse(_meta)
  return (meta.terminal_output_delta ?? meta.terminal_output)?.data ?? ''
}

/** For an agent that gives a command no content. Cline has one result for each of several commands. */
export function rawOutputOf({ kind, rawOutput }: ToolCallUpdate): string {
  if (kind !== 'execute') return ''
  if (typeof rawOutput === 'string') return rawOutput
  return resultsSchema
    .parse(rawOutput)
    .map(({ result }) => result)
    .join('\n')
}

const failedSchema = z.union([
  z.object({ metadata: z.object({ exit: z.number().refine((code) => code !== 0) }) }),
  z.array(z.object({ success: z.boolean() })).refine((all) => all.some(({ success }) => !success)),
])

/** Many agents report a command that exited with an error as completed, and give its code apart or in its `text`. */
export function exitedWithError({ kind, rawOutput }: ToolCallUpdate, text: string): boolean {
  return (
    kind === 'execute' &&
    (failedSchema.safeParse(rawOutput).success || /exit(ed with)? code:? [1-9]/i.test(text))
  )
}
