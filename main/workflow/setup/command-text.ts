import { parse, stringify } from 'yaml'
import { z } from 'zod'
import { lineEndOf } from '../../specs/splice'
import type { Tool } from './tools'

export const COMMAND_NAMES = [
  'specify',
  'clarify',
  'plan',
  'apply',
  'checklist',
  'archive',
  'quick-delta',
  'list',
  'goto',
  'update',
  'roles',
] as const
export type CommandName = (typeof COMMAND_NAMES)[number]

const SOURCES = import.meta.glob<string>('../../../resources/commands/*.md', {
  query: '?raw',
  import: 'default',
  eager: true,
})

const START = '<!-- WAVEDECK:START -->'
const END = '<!-- WAVEDECK:END -->'
const NOTICE = '<!-- `wavedeck update` rewrites this part. Add your own text after it. -->'

const headerSchema = z.object({ description: z.string(), 'argument-hint': z.string() })

/** A new command file, in the tool's own format. */
export function commandFileText(tool: Tool, name: CommandName): string {
  const { header } = sourceOf(name)
  const prompt = `${START}${markedText(tool, name)}${END}\n`
  if (tool.file.endsWith('.toml'))
    return `description = ${JSON.stringify(header.description)}\nprompt = '''\n${prompt}'''\n`
  if (tool.fields.length === 0) return `# ${header.description}\n\n${prompt}`

  const values = { ...header, name: `wavedeck-${name}` }
  const fields = Object.fromEntries(tool.fields.map((field) => [field, values[field]]))
  return `---\n${stringify({ ...fields, ...tool.fixedFields }, { lineWidth: 0 })}---\n\n${prompt}`
}

/** Undefined unless the file has exactly one pair of markers: with more, the user's text may lie between them. */
export function withFreshPrompt(text: string, tool: Tool, name: CommandName): string | undefined {
  const [start, end] = [text.indexOf(START), text.indexOf(END)]
  const isOnePair = start === text.lastIndexOf(START) && end === text.lastIndexOf(END)
  if (start < 0 || end < start || !isOnePair) return undefined
  const fresh = markedText(tool, name).replaceAll('\n', lineEndOf(text))
  return text.slice(0, start + START.length) + fresh + text.slice(end)
}

function markedText(tool: Tool, name: CommandName): string {
  const input = tool.placeholder
    ? `The user's input, which may be empty: ${tool.placeholder}`
    : "The user's input is whatever they wrote with this command, and may be empty."
  const caution = 'Quote whatever you pass to a shell. Exit code 2 comes with a cause and a remedy.'
  return `\n${NOTICE}\n\n${sourceOf(name).body}\n\n${caution}\n\n${input}\n\n`
}

function sourceOf(name: CommandName): { header: z.infer<typeof headerSchema>; body: string } {
  const source = SOURCES[`../../../resources/commands/${name}.md`] ?? ''
  const [, header = '', body = ''] = source.replaceAll('\r\n', '\n').split(/^---\n/m)
  return { header: headerSchema.parse(parse(header)), body: body.trim() }
}
