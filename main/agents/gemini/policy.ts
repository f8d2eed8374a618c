import { escapeRegExp } from '../../system/text'
import type { Access } from '../headless/access'

const SHELL = 'run_shell_command'
const EDITORS = ['write_file', 'replace']

/** Our denials rank above the user's own rules, and our grants rank below them. */
const PRIORITY = { grant: 0, limit: 998, taskFile: 999 }

type Rule = Record<string, string | string[] | number | boolean>

const ALLOW_IN_SANDBOX: Rule = {
  ...{ toolName: SHELL, decision: 'allow', priority: PRIORITY.grant },
  ...{ allowRedirection: true, allowCommandSubstitution: true },
  // A rule with no pattern would leave out what Gemini CLI takes for dangerous, such as `rm -rf` and `find -exec`.
  argsPattern: '"command":',
}

/** The rules of one run, for Gemini CLI's policy engine. For whatever they leave open, it asks. */
export function renderPolicy(access: Access, taskFileNames: string[], isSandboxed = false): string {
  // Leaving its plan mode would approve every edit from then on.
  const rules = [deny(['enter_plan_mode', 'exit_plan_mode'])]
  if (!access.hasEditor)
    rules.push(deny([...EDITORS, 'mcp_*', 'invoke_agent']), ...taskFileNames.map(allowEdit))
  if (!access.hasShell) rules.push(deny([SHELL]))
  if (isSandboxed) rules.push(ALLOW_IN_SANDBOX)
  return rules.map(renderRule).join('\n')
}

function deny(toolName: string[]): Rule {
  return { toolName, decision: 'deny', priority: PRIORITY.limit }
}

function allowEdit(file: string): Rule {
  const argsPattern = `\\x00"file_path":"${inArguments(file)}"\\x00`
  return { toolName: EDITORS, argsPattern, decision: 'allow', priority: PRIORITY.taskFile }
}

/** A pattern is matched against the arguments as JSON, each between two NUL characters. */
function inArguments(text: string): string {
  return escapeRegExp(JSON.stringify(text).slice(1, -1))
}

/** These values are written alike in JSON and TOML. */
function renderRule(rule: Rule): string {
  const lines = Object.entries(rule).map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`)
  return `[[rule]]\n${lines.join('')}`
}
