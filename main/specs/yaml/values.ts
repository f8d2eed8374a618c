import { z } from 'zod'
import { msg, type Message } from '#contract/message'

// Schemas for values as people write them.

/** A schema's error, which completes "It must be …". Zod takes only a string, so the message travels as JSON. */
export function mustBe(expected: Message): string {
  return JSON.stringify(expected)
}

export function numberFrom(min: number, max: number): z.ZodType<number> {
  const error = mustBe(msg('yaml.number', { min, max }))
  return z.preprocess(unquoteNumber, z.number(error).min(min, error).max(max, error))
}

export function wholeNumberFrom(min: number, max: number): z.ZodType<number> {
  const error = mustBe(msg('yaml.wholeNumber', { min, max }))
  const isInRange = (value: number): boolean =>
    Number.isInteger(value) && value >= min && value <= max
  return z.preprocess(unquoteNumber, z.number(error).refine(isInRange, error))
}

function unquoteNumber(value: unknown): unknown {
  return typeof value === 'string' && /^\s*\d+(\.\d+)?\s*$/.test(value) ? Number(value) : value
}

/** Also `yes` and `no`, which older YAML takes for booleans. */
export const flag = z.preprocess(
  (value) => {
    if (typeof value !== 'string') return value
    if (/^(true|yes|on)$/i.test(value)) return true
    return /^(false|no|off)$/i.test(value) ? false : value
  },
  z.boolean(mustBe(msg('yaml.boolean'))),
)

/** One of some words, in any letter case. */
export function oneOf<const Word extends string>(words: readonly Word[]): z.ZodType<Word> {
  const respell = (value: unknown): unknown => {
    if (typeof value !== 'string') return value
    return words.find((word) => word.toLowerCase() === value.trim().toLowerCase()) ?? value
  }
  return z.preprocess(respell, z.enum(words, mustBe(msg('yaml.oneOf', { words: [...words] }))))
}

/** Text, also where YAML has taken it for a number. */
export const word = z.preprocess(
  (value) => (typeof value === 'number' ? String(value) : value),
  z.string(),
)

/** A list, or one line with commas. A comma inside brackets, as in `Bash(a, b)`, does not split. */
export function listOf(item: z.ZodType<string>): z.ZodType<string[]> {
  const split = (value: unknown): unknown => {
    if (typeof value !== 'string') return value
    const parts = value.match(/(?:\([^()]*\)|[^,，、])+/g) ?? []
    return parts.map((part) => part.trim()).filter((part) => part !== '')
  }
  return z.preprocess(split, z.array(item))
}
