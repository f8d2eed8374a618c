import { z } from 'zod'
import { msg } from '#contract/message'
import { MAX_WAVE } from '../../limits'
import { flag, mustBe, wholeNumberFrom } from '../../yaml/values'

const text = z
  .union([z.string(), z.number(), z.boolean()], mustBe(msg('yaml.text')))
  .transform(String)
const keys = z.record(z.string(), z.unknown())

const structuredItem = z
  .object({
    desc: text.optional(),
    description: text.optional(),
    done: flag.optional(),
    checked: flag.optional(),
  })
  .refine((item) => (item.desc ?? item.description) !== undefined)
  .transform((item) => ({
    text: item.desc ?? item.description ?? '',
    checked: item.done ?? item.checked ?? false,
  }))

/** YAML reads an unquoted "Tests: they pass" as a key and its value. */
const itemWithColon = z
  .record(z.string(), text)
  .refine((item) => Object.keys(item).length === 1 && !('desc' in item || 'done' in item))
  .transform((item) => Object.entries(item).flat().join(': '))

const item = z.union([text, structuredItem, itemWithColon], {
  error: mustBe(msg('yaml.item')),
})

const references = z.union([z.array(text), text.transform((value) => [value])], {
  error: mustBe(msg('yaml.taskIds')),
})

const task = z.looseObject({
  wave: wholeNumberFrom(0, MAX_WAVE).default(0),
  name: text.optional(),
  status: text.optional(),
  deps: references.optional(),
  dependencies: references.optional(),
  profile: text.optional(),
  checklist: z
    .preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(item))
    .default([]),
  log: keys.optional(),
})

/** cc-spec's `tasks.yaml`, of any version. */
export const tasksYamlSchema = z.object({ tasks: z.record(z.string(), task) })
export type YamlTask = z.output<typeof task>
