import { z } from 'zod'

export type Shape = Record<string, unknown>

export function unwrap(schema: unknown): unknown {
  const isWrapper =
    schema instanceof z.ZodOptional ||
    schema instanceof z.ZodDefault ||
    schema instanceof z.ZodPrefault
  return isWrapper ? unwrap(schema.unwrap()) : schema
}

export function shapeOf(schema: unknown): Shape {
  return schema instanceof z.ZodObject ? schema.shape : {}
}
