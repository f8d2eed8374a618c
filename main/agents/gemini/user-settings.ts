import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { z } from 'zod'
import type { Environment } from '../../system/environment'
import { unlessMissing } from '../../system/files'
import { parseJson } from '../../system/json'

const OTHER_LOGINS =
  /^(GOOGLE_GENAI_USE_\w+|GOOGLE_GEMINI_BASE_URL|GEMINI_CLI_USE_\w+|CLOUD_SHELL)$/
const STRING_OR_COMMENT = /("(?:[^"\\]|\\.)*")|\/\/.*|\/\*[\s\S]*?\*\//g

const settingsSchema = z.object({
  policyPaths: z.array(z.string()).optional(),
  security: z
    .object({ auth: z.object({ selectedType: z.string() }).partial() })
    .partial()
    .optional(),
})

/**
 * Gemini CLI has no command that reports its login, so this is false only if it has no credentials
 * at all.
 */
export function isLoggedIn(environment: Environment, cwd: string): boolean | null {
  if (environment.GEMINI_API_KEY) return true
  const settings = readSettings(environment)
  const folders = [geminiHome(environment), cwd].flatMap((each) => [
    each,
    path.join(each, '.gemini'),
  ])
  const mayBe =
    !settings ||
    settings.security?.auth?.selectedType ||
    Object.keys(environment).some((name) => OTHER_LOGINS.test(name)) ||
    folders.some((folder) => fs.existsSync(path.join(folder, '.env')))
  return mayBe ? null : false
}

export function usersPolicies(environment: Environment): string[] {
  const named = readSettings(environment)?.policyPaths ?? []
  if (named.length > 0) return named
  return [path.join(geminiHome(environment), '.gemini/policies')].filter((each) =>
    fs.existsSync(each),
  )
}

function readSettings(environment: Environment): z.infer<typeof settingsSchema> | undefined {
  const file = path.join(geminiHome(environment), '.gemini/settings.json')
  const text = unlessMissing(() => fs.readFileSync(file, 'utf8')) ?? '{}'
  return parseJson(text.replace(STRING_OR_COMMENT, '$1'), settingsSchema)
}

export function geminiHome(environment: Environment): string {
  return environment.GEMINI_CLI_HOME ?? environment.HOME ?? os.homedir()
}
