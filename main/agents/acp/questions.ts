import { z } from 'zod'
import type { Question } from '#contract/dialog'

const choiceSchema = z.object({
  const: z.string(),
  title: z.string().optional(),
  description: z.string().nullish(),
})
const choicesSchema = z.object({
  enum: z.array(z.string()).nullish(),
  oneOf: z.array(choiceSchema).nullish(),
  anyOf: z.array(choiceSchema).nullish(),
})
const fieldSchema = choicesSchema.extend({
  type: z.string(),
  title: z.string().nullish(),
  description: z.string().nullish(),
  items: choicesSchema.optional(),
})
type Field = z.infer<typeof fieldSchema>

const formSchema = z.object({
  mode: z.literal('form'),
  message: z.string(),
  requestedSchema: z.object({ properties: z.record(z.string(), fieldSchema).default({}) }),
})

type Value = string | number | boolean | string[]

/** The protocol's form, as questions with one for each field. Undefined for any other kind of request. */
export function readForm(request: unknown) {
  const form = formSchema.safeParse(request).data
  if (!form) return undefined
  const fields = Object.entries(form.requestedSchema.properties)
  const questions = fields.map(([key, field], index): Question => {
    const own = [field.title, field.description].filter((text) => text && text !== form.message)
    const words = [...(index === 0 ? [form.message] : []), ...own]
    return {
      question: words.join('\n') || key,
      multiSelect: field.type === 'array',
      options: choicesOf(field).map(({ label, description }) => ({ label, description })),
    }
  })
  return {
    message: form.message,
    questions,
    fill: (answers: string[]): Record<string, Value> =>
      Object.fromEntries(
        fields.map(([key, field], index) => [key, valueOf(field, answers[index] ?? '')]),
      ),
  }
}

function choicesOf(
  field: Field,
): { label: string; description: string; value: string | boolean }[] {
  if (field.type === 'boolean')
    return [true, false].map((value) => ({ label: value ? 'Yes' : 'No', description: '', value }))
  const { enum: plain, oneOf, anyOf } = field.items ?? field
  const choices: z.infer<typeof choiceSchema>[] =
    oneOf ?? anyOf ?? plain?.map((value) => ({ const: value })) ?? []
  return choices.map(({ const: value, title = value, description }) => ({
    label: title,
    description: description ?? '',
    value,
  }))
}

/** Words of the user's own are passed on as they are, since they say more than the nearest choice would. */
function valueOf(field: Field, answer: string): Value {
  const choices = choicesOf(field)
  if (field.type === 'array') {
    const chosen = choices.filter(({ label }) => `, ${answer}, `.includes(`, ${label}, `))
    const isAll = chosen.map(({ label }) => label).join(', ').length === answer.length
    return isAll ? chosen.map(({ value }) => String(value)) : [answer]
  }
  if (['number', 'integer'].includes(field.type) && Number.isFinite(Number(answer)))
    return Number(answer)
  return choices.find(({ label }) => label.toLowerCase() === answer.toLowerCase())?.value ?? answer
}

const askingToolSchema = z.object({
  questions: z
    .array(
      z.object({
        question: z.string(),
        multiSelect: z.boolean().catch(false),
        options: z.array(z.object({ label: z.string(), description: z.string().catch('') })),
      }),
    )
    .min(1),
})

/** Qwen Code asks its questions as a request for permission, and reads the answers beside the reply. */
export function questionsIn(toolInput: unknown): Question[] | undefined {
  return askingToolSchema.safeParse(toolInput).data?.questions
}
