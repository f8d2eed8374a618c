import { z } from 'zod'

/** A forge gives null for a text that is empty. */
export const text = z
  .string()
  .nullish()
  .transform((value) => value ?? '')

/** Only the end of a log is of use, and all of it may be many megabytes. */
export const LOG_TAIL_CHARACTERS = 32_000
