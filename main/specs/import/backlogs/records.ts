// Reads the JSON and the front matter that other tools keep their tasks in.
import { z } from 'zod'
import { withoutEscapeCodes } from '../../../system/escape-codes'
import { badInput, explained, messageOf } from '../../../system/problem'
import { oneLine } from '../../../system/text'
import { Findings } from '../../findings'
import { parseYaml } from '../../yaml/parse'
import { keyPath } from '../../yaml/validate'
import type { SourceFile } from './backlog'

export const idSchema = z.union([z.string(), z.number()]).transform((id) => String(id).trim())

/** People and models write one value where a list belongs, and the reverse. */
export const listSchema = z
  .union([z.array(idSchema), idSchema.transform((one) => [one])])
  .nullish()
  .transform((list) => list?.filter((each) => each !== '') ?? [])

export const textSchema = listSchema.transform((lines) =>
  (lines.length > 1 ? lines.map((line) => `- ${line}`) : lines).join('\n'),
)

/** `line` is for a text that is one line of its file. */
export function readJson({ path, text }: SourceFile, line?: number): unknown {
  if (text.trim() === '') throw badInput({ file: path, ...explained('import.empty') })
  try {
    return JSON.parse(text, asPlainText)
  } catch (error) {
    const cause = oneLine(messageOf(error), 200)
    // For some faults the parser quotes the text, and gives no position.
    const position = /position (\d+)/.exec(cause)?.[1]
    throw badInput({
      file: path,
      line: line ?? (position ? text.slice(0, Number(position)).split('\n').length : undefined),
      ...explained('import.notJson', { cause }),
    })
  }
}

/** JSON and YAML can spell characters that a plan cannot hold. One NUL would make it unreadable. */
function asPlainText(_key: string, value: unknown): unknown {
  if (typeof value !== 'string') return value
  return withoutEscapeCodes(value)
    .replace(/\r\n?/g, '\n')
    .replace(/(?![\t\n])\p{Cc}/gu, '')
}

export function validate<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  where: { file: string; line?: number },
): z.output<Schema> {
  const result = schema.safeParse(value)
  if (result.success) return result.data
  const field = keyPath(result.error.issues[0]?.path ?? []) || '.'
  throw badInput({ ...where, ...explained('import.wrongField', { field }) })
}

const FRONT_MATTER = /^\s*---[ \t]*\n([^]*?)\n---[ \t]*(?:\n|$)/

export function splitFrontMatter(text: string): { header: string; body: string } {
  const [whole = '', header = ''] = FRONT_MATTER.exec(text) ?? []
  return { header, body: text.slice(whole.length) }
}

/** Only the schema's keys are parsed, since the others often are not valid YAML, as with `assignee: @me`. */
export function readFrontMatter<Schema extends z.ZodObject>(
  { path, text }: SourceFile,
  schema: Schema,
): z.output<Schema> {
  let isWanted = false
  const lines = splitFrontMatter(text)
    .header.split('\n')
    .map((line) => {
      const key = /^([\w-]+):/.exec(line)?.[1]
      if (key !== undefined) isWanted = Object.hasOwn(schema.shape, key)
      return isWanted ? line : ''
    })
  const { value } = parseYaml(['', ...lines].join('\n'), new Findings(path))
  return validate(schema, JSON.parse(JSON.stringify(value ?? null), asPlainText), { file: path })
}
