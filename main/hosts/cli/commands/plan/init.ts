import fs from 'node:fs'
import { Option } from 'commander'
import type { Language } from '#contract/workflow'
import { findProject } from '../../../../engine/find-project'
import { readConfig, type Config } from '../../../../specs/config'
import { quote } from '../../../../specs/findings'
import { configFile } from '../../../../specs/paths'
import { unlessMissing } from '../../../../system/files'
import { badInput } from '../../../../system/problem'
import { oneLine } from '../../../../system/text'
import { allowRules } from '../../../../workflow/setup/allow-rules'
import { toolsNamed } from '../../../../workflow/setup/tools'
import type { CliCommand } from '../../cli-command'
import { withEngine } from '../../engine-session'
import { TOOL_HELP, toolList } from '../../options'
import { EXIT, print, printToStderr, printJson } from '../../output'
import { askLine, canPrompt } from '../../prompt'
import { printUpdatedFiles } from '../configure/update'

export function declare(command: CliCommand): void {
  command
    .summary('set a project up')
    .description('set a project up: its configuration, checks, templates and slash commands')
    .argument('[project]', 'a folder of its repository (default: the one you are in)')
    .option('-a, --agent <tool>', `a tool that gets slash commands, ${TOOL_HELP}`, toolList)
    .option('-f, --force', 'do not ask, and replace what differs, saving the old file beside it')
    .addOption(
      new Option('--language <language>', 'of templates and reports').choices(['en', 'zh']),
    )
    .json()
    .examples({
      init: 'propose a configuration for this repository',
      'init -a claude,cursor --language zh': 'with slash commands, in Chinese',
    })
    .runs(init)
}

interface InitOptions {
  agent?: string[]
  force?: boolean
  language?: Language
  json?: boolean
}

interface Commands {
  checks: Record<string, string>
  setup: string | null
}

const NO_COMMANDS: Commands = { checks: {}, setup: null }

async function init(folder = '.', options: InitOptions): Promise<number> {
  const { force = false, language = null } = options
  const named = options.agent && toolsNamed(options.agent).map(({ id }) => id)
  const project = await projectAt(folder)

  const { tools, declined, ...result } = await withEngine(project, async (ask) => {
    const proposal = await ask('init.propose', {})
    const suggested = notYetConfigured(proposal, readConfig(project))
    const isAccepted = force || (await accepts(project, suggested, options))
    const tools = named ?? proposal.tools
    const commands = isAccepted ? suggested : NO_COMMANDS
    const written = await ask('init.apply', { ...commands, tools, language, force })
    return { ...written, tools, declined: isAccepted ? NO_COMMANDS : suggested }
  })

  const config = readConfig(project)
  const inForce = { checks: config.gate.checks, setup: config.worktree.setup }
  if (options.json) {
    printJson({ project, ...inForce, allow: config.common.allow, tools, declined, ...result })
    return EXIT.done
  }
  printUpdatedFiles(result)
  printSummary(inForce, config.common.allow, declined)
  for (const { name, invocation } of toolsNamed(tools))
    print(`In ${name}, start with: ${invocation.replace('*', 'specify')}`)
  print('Here, start with: wavedeck specify "<your idea>"')
  return EXIT.done
}

/** cc-spec takes the project's name here, and always sets up the present folder. */
async function projectAt(folder: string): Promise<string> {
  if (unlessMissing(() => fs.statSync(folder))?.isDirectory()) return findProject(folder)
  if (!/[\\/]/.test(folder)) {
    const project = await findProject(process.cwd())
    printToStderr(oneLine(`There is no folder ${quote(folder)}, so this sets up ${project}.`, 1000))
    return project
  }
  throw badInput({
    file: folder,
    message: 'There is no such folder.',
    remedy: 'Name a folder of a Git repository, or run `wavedeck init` inside one.',
  })
}

function notYetConfigured({ checks, setup }: Commands, { gate, worktree }: Config): Commands {
  return {
    checks: Object.keys(gate.checks).length > 0 ? {} : checks,
    setup: worktree.setup === null ? setup : null,
  }
}

/**
 * With no terminal to ask in, the suggested commands go only into a configuration that does not
 * exist yet.
 */
async function accepts(project: string, commands: Commands, { json }: InitOptions) {
  const lines = describe(commands, allowRules(Object.values(commands.checks)))
  if (lines.length === 0 || json || !canPrompt()) return !fs.existsSync(configFile(project))
  printToStderr(`This project's files suggest:\n${lines.join('\n')}`)
  return /^(y(es)?)?$/i.test(await askLine('Use them? [Y/n]'))
}

function printSummary(inForce: Commands, allow: string[], declined: Commands): void {
  const [configured, suggested] = [describe(inForce, allow), describe(declined, [])]
  if (configured.length > 0) print(`\nIn .cc-spec/config.yaml:\n${configured.join('\n')}`)
  if (suggested.length > 0) print(`\nSuggested, and not written:\n${suggested.join('\n')}`)
  if (Object.keys(inForce.checks).length === 0)
    print('\nNo check will run before a task is merged. Add some under gate.checks.')
  print()
}

function describe({ checks, setup }: Commands, allow: string[]): string[] {
  const lines = Object.entries(checks).map(([name, command]) => `gate.checks.${name}: ${command}`)
  if (setup) lines.push(`worktree.setup: ${setup}`)
  if (allow.length > 0) lines.push(`subagent.common.allow: ${allow.join(', ')}`)
  return lines.map((line) => `  ${oneLine(line, Infinity)}`)
}
