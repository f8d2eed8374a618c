import type { ToolCallContent, ToolCallUpdate, ToolKind } from '@agentclientprotocol/sdk'
import { structuredPatch } from 'diff'
import { quote } from 'shell-quote'
import { z } from 'zod'
import { parseJson } from '../../system/json'
import { startOf } from '../../system/text'
import { formatInputs } from '../format-request'
import type { ToolRequest } from '../headless/protocol'

const MAX_DETAIL_LENGTH = 100_000
/** A diff takes time with the square of this. */
const MAX_CHANGED_LINES = 2000

const KINDS: Record<ToolKind, ToolRequest['kind']> = {
  read: 'read',
  search: 'read',
  edit: 'edit',
  delete: 'edit',
  move: 'edit',
  execute: 'execute',
  fetch: 'fetch',
  think: 'other',
  switch_mode: 'other',
  other: 'other',
}

const text = z.string().optional().catch(undefined)
/** The protocol leaves a tool's input to the agent. These are the names that agents use. */
const inputSchema = z
  .object({
    command: z
      .union([z.string(), z.array(z.string())])
      .optional()
      .catch(undefined),
    ...{ cwd: text, workdir: text, directory: text, url: text },
    ...{ path: text, file_path: text, filePath: text, filepath: text },
  })
  .catch({})
const recordSchema = z.record(z.string(), z.unknown()).catch({})

/** An update has only what has changed. */
export function updated(call: ToolCallUpdate | undefined, update: ToolCallUpdate): ToolCallUpdate {
  const given = Object.entries(update).filter(([, value]) => value !== null && value !== undefined)
  const rawInput = { ...recordSchema.parse(call?.rawInput), ...recordSchema.parse(update.rawInput) }
  const next = { ...call, ...Object.fromEntries(given), toolCallId: update.toolCallId, rawInput }
  const streamed = streamedInput(next)
  return streamed?.endsWith('}')
    ? { ...next, rawInput: parseJson(streamed, recordSchema) ?? {} }
    : next
}

/** Some agents send a call's input as its text, in JSON, while the model is still writing it. */
export function streamedInput({ status, rawInput, content }: ToolCallUpdate): string | undefined {
  if (status === 'completed' || status === 'failed') return undefined
  const text = textsIn(content).join('').trim()
  const hasInput = Object.keys(recordSchema.parse(rawInput)).length > 0
  return !hasInput && text.startsWith('{') ? text : undefined
}

export function kindOf({ kind }: ToolCallUpdate): ToolRequest['kind'] {
  return KINDS[kind ?? 'other']
}

export function requestFor(
  call: ToolCallUpdate,
  { titleIsCommand = false, asksForFolders = false } = {},
): ToolRequest {
  const input = inputSchema.parse(call.rawInput)
  const kind = kindOf(call)
  const title = call.title ?? call.name ?? kind
  const ofTitle = titleIsCommand ? title : null
  const command = kind === 'execute' ? (commandLine(input.command) ?? ofTitle) : null
  const diffs = diffsIn(call.content)
  const files = [
    ...(call.locations ?? []).map(({ path }) => path),
    ...diffs.map(({ path }) => path),
    ...[input.path, input.file_path, input.filePath, input.filepath],
  ]
  const folder = input.cwd ?? input.workdir ?? input.directory ?? null
  const changes = diffs.map(({ path, lines }) => [path, ...lines].join('\n'))
  const rest = [title, ...textsIn(call.content), ...describeInput(call.rawInput)]
  const parts = command === null ? (changes.length > 0 ? changes : rest) : [command]
  const detail = [...parts, ...(folder ? [`folder: ${folder}`] : [])].join('\n')
  return {
    type: 'tool',
    ...{ kind, title: command ?? title, command, folder },
    name: call.name ?? null,
    url: input.url ?? null,
    ...(asksForFolders && kind === 'other' && namesFolder(call.rawInput) && { isForFolder: true }),
    files: kind === 'execute' ? [] : [...new Set(files.flatMap((file) => file || []))],
    detail:
      detail.length > MAX_DETAIL_LENGTH
        ? `${startOf(detail, MAX_DETAIL_LENGTH)}\n… and ${detail.length - MAX_DETAIL_LENGTH} more characters`
        : detail,
  }
}

export function diffsIn(content: ToolCallContent[] | null | undefined) {
  return (content ?? []).flatMap((each) =>
    each.type === 'diff'
      ? { path: each.path, lines: diffLines(each.oldText ?? '', each.newText) }
      : [],
  )
}

export function textsIn(content: ToolCallContent[] | null | undefined): string[] {
  return (content ?? []).flatMap((each) =>
    each.type === 'content' && each.content.type === 'text' ? each.content.text : [],
  )
}

function namesFolder(input: unknown): boolean {
  return ['parentDir', 'directories'].some((name) => name in recordSchema.parse(input))
}

function diffLines(before: string, after: string): string[] {
  const options = { context: 2, maxEditLength: MAX_CHANGED_LINES }
  const hunks = structuredPatch('', '', before, after, '', '', options)?.hunks
  if (!hunks) return after.split('\n').map((line) => `+${line}`)
  return hunks.flatMap(({ newStart, lines }) => [
    `@@ ${newStart}`,
    ...lines.filter((line) => !line.startsWith('\\')),
  ])
}

function commandLine(command: string | string[] | undefined): string | undefined {
  if (!Array.isArray(command)) return command
  const [shell = '', flag = '', script, ...more] = command
  const isScript = /^(\/(usr\/)?bin\/)?(ba|z)?sh$/.test(shell) && /^-l?c$/.test(flag)
  return isScript && more.length === 0 ? script : quote(command)
}

function describeInput(input: unknown): string[] {
  const lines = formatInputs(Object.entries(recordSchema.parse(input)))
  return lines ?? ['Its input is nested too deeply to show.']
}
