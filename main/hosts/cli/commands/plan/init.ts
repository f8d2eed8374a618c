import fs from 'node:fs'
import { Option } from '@commander-js/extra-typings'
import { inEnglish } from '#contract/messages/render'
import { readConfig, type Config } from '../../../../specs/config'
import { quote } from '../../../../specs/findings'
import { configFile } from '../../../../specs/paths'
import { unlessMissing } from '../../../../system/files'
import { badInput } from '../../../../system/problem'
import { counted, oneLine } from '../../../../system/text'
import { allowRules } from '../../../../workflow/setup/allow-rules'
import { toolsNamed } from '../../../../workflow/setup/tools'
import { CliCommand, jsonOption } from '../../cli-command'
import { TOOL_HELP, commaList } from '../../options'
import { print, printJson, printToStderr } from '../../output'
import { askLine, canPrompt } from '../../prompt'
import { openProject, type Ask, type Session } from '../../session'
import { diagnoseCheck, lacksTool, type TriedCheck } from '../../try-checks'
import { printUpdatedFiles } from '../configure/update'

export default new CliCommand()
  .summary('set a project up')
  .description('set a project up: its configuration, checks, templates and slash commands')
  .examples({
    init: 'propose a configuration for this repository',
    'init -a claude,cursor --language zh': 'with slash commands, in Chinese',
  })
  .argument('[project]', 'a folder of its repository (default: the one you are in)')
  .option('-a, --agent <tool>', `a tool that gets slash commands, ${TOOL_HELP}`, commaList)
  .option('-f, --force', 'do not ask, and replace what differs, saving the old file beside it')
  .addOption(
    new Option('--language <language>', 'the language of templates and reports').choices([
      'en',
      'zh',
    ] as const),
  )
  .option('--no-try', 'do not run the proposed set-up and checks first')
  .addOption(jsonOption)
  .action(async (folder = '.', options) => {
    const { force = false, language = null } = options
    const named = options.agent && toolsNamed(options.agent).map(({ id }) => id)
    const { project, ask } = await openFolder(folder)
    const proposal = await ask('init.propose', {})
    const suggested = notYetConfigured(proposal, readConfig(project))
    const isAccepted = force || (await accepts(project, suggested, options))
    const tools = named ?? proposal.tools
    const tried = isAccepted && options.try ? await tryOut(ask, suggested, proposal.setup) : []
    const unusable = tried.filter(lacksTool).map(({ name }) => name)
    const having = (isUsable: boolean) =>
      Object.fromEntries(
        Object.entries(suggested.checks).filter(([name]) => unusable.includes(name) !== isUsable),
      )
    const [commands, declined] = isAccepted
      ? [
          { ...suggested, checks: having(true) },
          { checks: having(false), setup: null },
        ]
      : [NO_COMMANDS, suggested]
    const result = await ask('init.apply', { ...commands, tools, language, force })

    const config = readConfig(project)
    const inForce = { checks: config.gate.checks, setup: config.worktree.setup }
    if (options.json)
      return printJson({
        project,
        ...inForce,
        allow: config.common.allow,
        tools,
        declined,
        tried: tried.map(diagnoseCheck),
        ...result,
      })
    printUpdatedFiles(result)
    printSummary(inForce, config.common.allow, declined)
    for (const { name, invocation } of toolsNamed(tools))
      print(`In ${name}, start with: ${invocation.replace('*', 'specify')}`)
    print('Here, start with: wavedeck specify "<your idea>"')
    const found = (await ask('import.find', {})).filter(({ isNew }) => isNew)
    if (found.length > 0)
      print(
        `Or import what is already written down: \`wavedeck import\` lists ${counted(found.length, 'backlog')}.`,
      )
  })

interface Commands {
  checks: Record<string, string>
  setup: string | null
}

const NO_COMMANDS: Commands = { checks: {}, setup: null }

/** cc-spec takes the project's name here, and always sets up the present folder. */
async function openFolder(folder: string): Promise<Session> {
  if (unlessMissing(() => fs.statSync(folder))?.isDirectory()) return openProject(folder)
  if (!/[\\/]/.test(folder)) {
    const session = await openProject()
    printToStderr(
      oneLine(`There is no folder ${quote(folder)}, so this sets up ${session.project}.`, 1000),
    )
    return session
  }
  throw badInput({
    file: folder,
    message: 'There is no such folder.',
    remedy: 'Name a folder of a Git repository, or run `wavedeck init` inside one.',
  })
}

/** In a repository with no commit there is nothing to try them on. */
async function tryOut(ask: Ask, { checks }: Commands, setup: string | null): Promise<TriedCheck[]> {
  const { project } = await ask('project.get', {})
  if (Object.keys(checks).length === 0 || project.problems.length > 0) return []
  printToStderr('Trying them on a clean checkout…')
  const runs = await ask('checks.try', { checks, setup })
  for (const run of runs)
    printToStderr(
      `${run.outcome === 'passed' ? '✓' : '✗'} ${inEnglish(diagnoseCheck(run).message)}`,
    )
  return runs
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
async function accepts(project: string, commands: Commands, { json }: { json?: boolean }) {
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
