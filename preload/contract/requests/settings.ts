import { z } from 'zod'
import { rolesSchema } from '../roles'
import { done, inProject } from './addresses'

export const settingValueSchema = z.union([
  z.string(),
  z.number(),
  z.boolean(),
  z.array(z.string()),
])
export type SettingValue = z.infer<typeof settingValueSchema>

/** One key of `config.yaml`. */
export const settingSchema = z.object({
  /** Such as `gate.max_rounds`. */
  key: z.string(),
  /** What is in force. Null where nothing is set and there is no default. */
  value: settingValueSchema.nullable(),
  /** True if the file sets the value, and false if it is the default. */
  isSet: z.boolean(),
})
export type Setting = z.infer<typeof settingSchema>

/** Stands in a pattern for a name that the user chooses. */
export const ANY_NAME = '*'

const wordsSchema = z.object({
  label: z.string(),
  about: z.string(),
  /**
   * Describes what applies while the key is not set. Empty if the default value already shows that.
   */
  unset: z.string(),
})
const helpSchema = z.object({ en: wordsSchema, zh: wordsSchema })
export type SettingHelp = z.infer<typeof helpSchema>

/** What a key of `config.yaml` takes and means. */
export const settingKeySchema = z.object({
  /** Such as `gate.max_rounds`, or `gate.checks.*`. */
  pattern: z.string(),
  kind: z.enum(['flag', 'number', 'choice', 'text', 'list']),
  /** Empty unless it is a choice. */
  choices: z.array(z.string()),
  default: settingValueSchema.nullable(),
  /** Its heading on the settings page. */
  section: z.object({ en: z.string(), zh: z.string() }),
  help: helpSchema,
  /** For a key inside a collection, such as `gate.checks.*`: the help of the collection itself. */
  collectionHelp: helpSchema.optional(),
})
export type SettingKey = z.infer<typeof settingKeySchema>

const valuesSchema = z.record(z.string(), settingValueSchema.nullable())

export const settingsRequests = {
  'config.keys': { params: inProject, result: z.array(settingKeySchema) },
  'config.list': { params: inProject, result: z.array(settingSchema) },
  /** Sets all of them or none, keeping the file's comments. Null goes back to the default. */
  'config.set': {
    params: inProject.extend({
      values: valuesSchema,
      /** What the editor saw. A list then keeps what was added or removed elsewhere, and any other value that has changed is refused. */
      was: valuesSchema.optional(),
    }),
    result: done,
  },
  /** Keys of the file that we do not know are kept. The roles in force are in the project's view. */
  'roles.set': {
    params: inProject.extend({
      scope: z.enum(['session', 'project', 'system']),
      roles: rolesSchema.partial(),
    }),
    result: done,
  },
  /** Deletes the session's roles file. */
  'roles.clear': { params: inProject, result: done },
}
