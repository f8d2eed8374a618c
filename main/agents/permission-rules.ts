import path from 'node:path'
import { leadsInside } from '../system/create-file'
import { simpleCommands } from './simple-commands'

/**
 * A tool call that needs the user's permission. Tools and rules are named as Claude Code names
 * them.
 */
export interface ToolUse {
  tool: string
  input: Record<string, unknown>
  /** The agent's worktree. */
  cwd: string
  /** Rules that the agent's own program proposes for it. */
  suggested?: string[]
}

const WRITING_TOOLS = ['Edit', 'Write', 'NotebookEdit']
/** No rule may cover these tools: the user decides on each use. */
const ALWAYS_ASK = ['ExitPlanMode', 'AskUserQuestion']
/** Editing these changes what the agent may do. */
const GUARDED_NAMES = ['.git', '.claude', '.mcp.json']
/** In a chain, these only trim another command's output or look at the worktree, so they need no rule. */
const HARMLESS = [
  /^(head|tail|wc|sort|uniq|cat)( -[ncrul\d]+| \+?\d+)*$/,
  /^grep( -[Eivcwno]+| -[ABC] ?\d+)* (\w[\w.-]*|"[^"-][^"]*"|'[^'-][^']*')$/,
  /^git (status|diff|log|show)( -(s|n|\d+)| \d+| --(short|stat|cached|staged|oneline|name-only|porcelain)| HEAD)*$/,
  /^(true|pwd|ls( -[lah]+)?|echo( .*)?)$/s,
]

/** Claude Code leaves such variables out of its suggestions. None of them changes which program runs. */
const SAFE_VARIABLES =
  /^(?:(?:CI|NODE_ENV|NO_COLOR|FORCE_COLOR|DEBUG|PORT|TZ|LANG|LC_ALL|RUST_LOG|RUST_BACKTRACE|PYTHONUNBUFFERED)=[\w.:/-]* )+/

/**
 * What "always" would allow, with one rule on each line: the agent's own suggestion, or else the
 * narrowest useful rule. Null if the call may only be allowed once.
 */
export function ruleFor(use: ToolUse): string | null {
  const { tool, input, suggested = [] } = use
  if (ALWAYS_ASK.includes(tool)) return null
  const { command } = input
  const usable = suggested.filter((rule) => !rule.includes('\n') && concerns(rule, use))
  const own = usable.length > 0 ? [] : [ownRule(use)]
  const rules = [
    ...usable,
    ...(typeof command === 'string' ? commandRules(use, command, usable) : own),
  ]
  const isSound = (rule: string | null) => rule !== null && !rule.includes('\n')
  return rules.length > 0 && rules.every(isSound) ? [...new Set(rules)].join('\n') : null
}

export function isCovered(use: ToolUse, rules: string[]): boolean {
  if (ALWAYS_ASK.includes(use.tool)) return false
  if (rules.some((rule) => coversWhole(rule, use))) return true
  const { command } = use.input
  const parts = typeof command === 'string' ? partsToAllow(use, command) : undefined
  if (!parts?.length) return false
  return parts.every((part) => rules.some((rule) => coversCommand(rule, use.tool, part)))
}

/** Whether a rule covers the call, or one of the commands that it chains. */
export function concerns(rule: string, use: ToolUse): boolean {
  const { command } = use.input
  if (typeof command !== 'string') return coversWhole(rule, use)
  const parts = simpleCommands(command) ?? command.split(/[;&|\n]/).map((part) => part.trim())
  return [command, ...parts].some((part) => coversCommand(rule, use.tool, part))
}

function partsToAllow({ cwd }: ToolUse, line: string): string[] | undefined {
  const staysInside = (part: string) => {
    const folder = /^cd (["']?)([^"'$~*?[]+)\1$/.exec(part)?.[2]
    const isPlain = folder !== undefined && !folder.startsWith('-') && !folder.includes('..')
    return isPlain && leadsInside(cwd, path.resolve(cwd, folder))
  }
  return simpleCommands(line)?.filter(
    (part) => !HARMLESS.some((each) => each.test(part)) && !staysInside(part),
  )
}

/** Rules for those of a line's commands that `suggested` leaves out. */
function commandRules(use: ToolUse, line: string, suggested: string[]): (string | null)[] {
  const parts = partsToAllow(use, line)
  const isLeftOut = (part: string) => !suggested.some((rule) => coversCommand(rule, use.tool, part))
  const open = parts?.length ? parts.filter(isLeftOut) : suggested.length > 0 ? [] : [line]
  return open.map((part) => {
    // Quoted text, such as a commit's message, differs every time.
    const subcommand = parts && /^([\w-]+ [a-z][\w-]*) .*["']/s.exec(part)?.[1]
    if (subcommand) return `${use.tool}(${subcommand} *)`
    // A star would make the rule a pattern, which covers more than the user was shown.
    return part.endsWith('*') ? null : `${use.tool}(${part})`
  })
}

/** For a call that runs no command. */
function ownRule(use: ToolUse): string | null {
  const { tool, input } = use
  if (typeof input.url === 'string')
    return URL.canParse(input.url) ? `${tool}(domain:${new URL(input.url).hostname})` : null
  const file = fileOf(use)
  if (file === undefined) return tool
  return isUnder(use.cwd, file, use) ? `${kindOf(tool)}(./**)` : `${kindOf(tool)}(/${file})`
}

function coversWhole(rule: string, use: ToolUse): boolean {
  const { tool, input, cwd } = use
  if (typeof input.command === 'string')
    return [tool, `${tool}(*)`, `${tool}(${input.command})`].includes(rule)
  if (rule === ownRule(use)) return true
  const file = fileOf(use)
  if (file === undefined) return rule === tool
  // Claude Code writes an absolute path with two slashes, and one from the project's top with one.
  const [, kind, place = '', all] = /^(\w+)\(\/?(.*?)(\/\*\*)?\)$/.exec(rule) ?? []
  if (kind !== kindOf(tool)) return false
  const named = path.resolve(cwd, place)
  return all ? isUnder(named, file, use) : named === file
}

/** For a rule such as `Bash(npm test)`, `Bash(npm test *)` or `Bash(npm test:*)`. */
export function coversCommand(rule: string, tool: string, command: string): boolean {
  if ([tool, `${tool}(*)`, `${tool}(${command})`].includes(rule)) return true
  const [, ruleTool, prefix] = /^(\w+)\((.+)[ :]\*\)$/.exec(rule) ?? []
  const startsWithIt = (words: string) => words === prefix || words.startsWith(`${prefix} `)
  return ruleTool === tool && [command, command.replace(SAFE_VARIABLES, '')].some(startsWithIt)
}

function fileOf({ input, cwd }: ToolUse): string | undefined {
  const named = input.file_path ?? input.notebook_path ?? input.path
  return typeof named === 'string' ? path.resolve(cwd, named) : undefined
}

function kindOf(tool: string): string {
  return WRITING_TOOLS.includes(tool) ? 'Edit' : tool
}

function isUnder(folder: string, file: string, { cwd }: ToolUse): boolean {
  const names = path.relative(cwd, file).split(path.sep)
  const isGuarded = names.some((name) => GUARDED_NAMES.includes(name.toLowerCase()))
  return leadsInside(folder, file) && !isGuarded
}

/** Whether a deny or ask rule could match this command. When in doubt, it says yes. */
export function mayConcern(rule: string, command: string): boolean {
  if (rule === 'Bash') return true
  const pattern = /^Bash\((.*)\)$/s.exec(rule)?.[1]
  if (pattern === undefined) return false
  const plain = (text: string) => text.replace(/["'\\]/g, '').replace(/\s+/g, ' ')
  let rest = plain(command)
  return pattern.split(/:?\*/).every((words) => {
    const part = plain(words).trim()
    const found = new RegExp(`(?<!\\w)${part.replace(/[^\w\s]/g, '\\$&')}`).exec(rest)
    rest = rest.slice((found?.index ?? 0) + part.length)
    return part === '' || found !== null
  })
}
