import path from 'node:path'
import { leadsInside } from '../system/create-file'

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
/** With any of these, a command line can run more than the command that it starts with. */
const SHELL_SYNTAX = /[;&|<>$`(){}\\\n\r]/
/** Allowing one script must not allow every other, as `Bash(npm run *)` would. */
const RUNS_ANYTHING = /\b(run|exec|dlx|npx|bunx|uvx)[ :]\*\)$/

/** The narrowest useful rule that covers a call. Null if the call may only be allowed once. */
export function ruleFor(use: ToolUse): string | null {
  const { tool, input, cwd, suggested = [] } = use
  if (ALWAYS_ASK.includes(tool)) return null
  if (typeof input.command === 'string') {
    const { command } = input
    // A star would make the rule a pattern, which covers more than the user was shown.
    const exact = command.endsWith('*') ? null : `${tool}(${command})`
    const fits = (rule: string) => matchesPrefix(rule, tool, command) && !RUNS_ANYTHING.test(rule)
    return suggested.find(fits) ?? exact
  }
  if (typeof input.url === 'string')
    return URL.canParse(input.url) ? `${tool}(domain:${new URL(input.url).hostname})` : null

  const named = input.file_path ?? input.notebook_path ?? input.path
  if (typeof named !== 'string') return tool
  const file = path.resolve(cwd, named)
  const kind = WRITING_TOOLS.includes(tool) ? 'Edit' : tool
  const isGuarded = path
    .relative(cwd, file)
    .split(path.sep)
    .some((name) => GUARDED_NAMES.includes(name.toLowerCase()))
  return leadsInside(cwd, file) && !isGuarded ? `${kind}(./**)` : `${kind}(/${file})`
}

export function isCovered(use: ToolUse, rules: string[]): boolean {
  const { command } = use.input
  const own = ruleFor({ ...use, suggested: [] })
  return rules.some(
    (rule) =>
      rule === own || (typeof command === 'string' && matchesPrefix(rule, use.tool, command)),
  )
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

/** For a rule such as `Bash(npm test *)` or `Bash(npm test:*)`. */
export function matchesPrefix(rule: string, tool: string, command: string): boolean {
  const [, ruleTool, prefix] = /^(\w+)\((.+)[ :]\*\)$/.exec(rule) ?? []
  if (ruleTool !== tool || prefix === undefined || SHELL_SYNTAX.test(command)) return false
  return command === prefix || command.startsWith(`${prefix} `)
}
