import fs from 'node:fs'
import path from 'node:path'
import type { Environment } from '../../system/environment'
import { unlessMissing } from '../../system/files'
import { homeOf } from './boundary'
import type { Openings } from './policy'
import { hostOfUrl } from './rules'

/** What an agent's program needs to work when all of it runs in the sandbox. Paths start at the home folder. */
export interface Needs {
  /** Those of its model and its login. */
  hosts: string[]
  /** Hosts that it calls unprompted and works without. Unless a rule opens them, they are refused with no question. */
  unneeded?: string[]
  /** Folders that it may write to, but for the settings in them. */
  state?: string[]
  /**
   * For a program whose folder a variable can move. It gets a new one, with links to the user's settings and to
   * `login`, which alone it may write to. So nothing else that it writes is ever loaded outside the sandbox.
   */
  home?: { variable: string; usual: string; login: string[] }
  /** A folder of read-only settings that may name its model's address. `home` is searched too. */
  settings?: string
  /** The mode in which it leaves its own sandbox off. */
  unconfinedMode?: string
}

/** The names under which agents keep settings, instructions and code that they load. */
const SETTINGS = new RegExp(
  [
    'config|settings|mcp|hook|permission|polic|trust|plugin|extension',
    String.raw`^(bin|pkg|npm|git|vendor|node_modules|package\.json|steering)$`,
    '^(agent|command|droid|model|power|prompt|recipe|rule|schedule|script|skill|tool|version|workflow)s?$',
    String.raw`(^\.env|\.(md|sh|[cm]?js|ts|py))$`,
  ].join('|'),
  'i',
)
const XDG_FOLDERS = {
  '.config/': 'XDG_CONFIG_HOME',
  '.cache/': 'XDG_CACHE_HOME',
  '.local/share/': 'XDG_DATA_HOME',
  '.local/state/': 'XDG_STATE_HOME',
}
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
const ADDRESS_SETTING = /(?:base_?url|api_base)"?\s*[=:]\s*["']?(https?:[^\s"']+)/gi

/**
 * Opens the sandbox for the program `file`, and gives the variables to start it with. `folder` is the agent's own,
 * and lasts as long as its conversation.
 */
export function prepareEnclosure(
  { hosts, state = [], home, settings }: Needs,
  { file, environment, folder }: { file: string; environment: Environment; folder: string },
): { openings: Openings; variables: Environment } {
  const locate = (name: string) => inHome(name, environment)
  const users = home && path.resolve(environment[home.variable] || locate(home.usual))
  const login = users ? home.login.map((name) => path.join(users, name)) : []
  const shared = [...state.map(locate), ...login.filter((each) => fs.existsSync(each))]
  for (const name of state) fs.mkdirSync(locate(name), { recursive: true, mode: 0o700 })
  const own = path.join(folder, 'home')
  if (users) linkInto(own, [...settingsIn(users), ...login])

  // An address in a file that the agent can write would let it open any host for its next start.
  const readOnly = [
    ...(users ? settingsIn(users) : []),
    ...(settings ? entriesOf(locate(settings)) : []),
  ].filter((each) => !shared.includes(each))
  const addresses = [...addressesInVariables(environment, file), ...readOnly.flatMap(addressesIn)]
  return {
    openings: {
      hosts: [...new Set([...hosts, ...addresses.flatMap((url) => hostOfUrl(url) ?? [])])],
      writable: users ? [...shared, own] : shared,
      locked: shared.flatMap(settingsIn),
    },
    variables: home ? { [home.variable]: own } : {},
  }
}

/** Where the program keeps what it would load when the user starts it outside the sandbox. */
export function settingsFoldersOf({ home, settings }: Needs, environment: Environment): string[] {
  return [home?.usual, settings].flatMap((name) => (name ? inHome(name, environment) : []))
}

function inHome(name: string, environment: Environment): string {
  const [start, variable] =
    Object.entries(XDG_FOLDERS).find(([each]) => name.startsWith(each)) ?? []
  const moved = variable && environment[variable]
  return start && moved
    ? path.join(moved, name.slice(start.length))
    : path.join(homeOf(environment), name)
}

function entriesOf(folder: string): string[] {
  const isFolder = fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()
  return isFolder ? fs.readdirSync(folder).map((name) => path.join(folder, name)) : []
}

function settingsIn(folder: string): string[] {
  const isSetting = (name: string) => SETTINGS.test(name) && !name.endsWith('.lock')
  return entriesOf(folder).filter((each) => isSetting(path.basename(each)))
}

/** The agent may have left links of its own in `folder`, so nothing is written through one. */
function linkInto(folder: string, targets: string[]): void {
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 })
  for (const target of targets.filter((each) => fs.existsSync(each))) {
    const link = path.join(folder, path.basename(target))
    if (fs.lstatSync(link, { throwIfNoEntry: false })?.isDirectory()) continue
    fs.rmSync(link, { force: true })
    fs.symlinkSync(target, link)
  }
}

/** Only a model vendor's variables and the program's own count, since others name the user's other services. */
function addressesInVariables(environment: Environment, file: string): string[] {
  const owners = [...MODEL_VENDORS, path.basename(file).replace(/\W.*/, '').toUpperCase()]
  const isForModel = (name: string) =>
    ADDRESS_VARIABLE.test(name) && owners.some((owner) => name.startsWith(`${owner}_`))
  return Object.entries(environment).flatMap(([name, value]) => (isForModel(name) ? value : []))
}

function addressesIn(file: string): string[] {
  if (!/\.(toml|jsonc?|ya?ml)$/.test(file)) return []
  const text = unlessMissing(() => fs.readFileSync(file, 'utf8')) ?? ''
  return [...text.replace(COMMENT, '').matchAll(ADDRESS_SETTING)].flatMap(([, url]) => url ?? [])
}
