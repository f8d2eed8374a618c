import fs from 'node:fs'
import path from 'node:path'
import type { Environment } from '../../../system/environment'
import { unlessMissing } from '../../../system/files'
import { hostOfUrl } from '../rules'

const MODEL_VENDORS = [
  'ANTHROPIC',
  'OPENAI',
  'AZURE_OPENAI',
  'GOOGLE_GEMINI',
  'OPENROUTER',
  'OLLAMA',
]
const ADDRESS_VARIABLE = /_(BASE_URL|API_BASE|API_URL|ENDPOINT|HOST)$/
const COMMENT = /^[ \t]*(#|\/\/).*/gm
/** With any other prefix, it is the address of another service, as in the environment of an MCP server. */
const ADDRESS_SETTING = new RegExp(
  String.raw`\b(?:(?:${MODEL_VENDORS.join('|')})_)?(?:base_?url|api_base)"?\s*[=:]\s*["']?(https?:[^\s"']+)`,
  'gi',
)

/** Where the user has pointed `program` for its model. `settings` must be files that the agent cannot write. */
export function modelHosts(
  program: string,
  environment: Environment,
  settings: string[],
): string[] {
  const addresses = [
    ...addressesInVariables(environment, program),
    ...settings.flatMap(addressesIn),
  ]
  return addresses.flatMap((url) => hostOfUrl(url) ?? [])
}

/** Only a model vendor's variables and the program's own count, since others name the user's other services. */
function addressesInVariables(environment: Environment, program: string): string[] {
  const owners = [...MODEL_VENDORS, path.basename(program).replace(/\W.*/, '').toUpperCase()]
  const isForModel = (name: string) =>
    ADDRESS_VARIABLE.test(name) && owners.some((owner) => name.startsWith(`${owner}_`))
  return Object.entries(environment).flatMap(([name, value]) => (isForModel(name) ? value : []))
}

function addressesIn(file: string): string[] {
  if (!/\.(toml|jsonc?|ya?ml)$/.test(file) || /mcp/i.test(path.basename(file))) return []
  const text = unlessMissing(() => fs.readFileSync(file, 'utf8')) ?? ''
  return [...text.replace(COMMENT, '').matchAll(ADDRESS_SETTING)].flatMap(([, url]) => url ?? [])
}
