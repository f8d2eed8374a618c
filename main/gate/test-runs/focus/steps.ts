import path from 'node:path'
import { parse } from 'shell-quote'
import { parseManifest } from '../../tampering/manifest'

/** One program that a command starts. */
export interface Step {
  /** As `NAME=value`. */
  variables: string[]
  words: string[]
  /** Relative to the checkout. */
  folder: string
  /** Set in a package's script, which finds the programs of the package's dependencies. */
  packageManager?: string
}

export interface Project {
  testFiles: string[]
  readFile(path: string): string | undefined
}

const MAX_DEPTH = 8
const ASSIGNMENT = /^[A-Za-z_]\w*=/
const ALL_WORKSPACES = /^(-r|--recursive|-ws|--workspaces)$/
const HARMLESS = /^(-s|--silent|--if-present)$/
/** `bun test` is Bun's own runner. */
const SHORTHANDS: Record<string, RegExp> = { npm: /^(test|t)$/, bun: /^(?!test$)/ }

/** The programs that a command starts, with package scripts followed. Undefined if it uses more of the shell than `&&`. */
export function stepsOf(command: string, project: Project): Step[] | undefined {
  return expand(command, [], { variables: [], folder: '.' }, project, 0)
}

function expand(
  command: string,
  extra: string[],
  outer: Omit<Step, 'words'>,
  project: Project,
  depth: number,
): Step[] | undefined {
  const commands = depth < MAX_DEPTH ? simpleCommands(command) : undefined
  if (!commands) return undefined
  commands.at(-1)?.push(...extra)

  const steps: Step[] = []
  let { folder, variables } = outer
  for (const all of commands) {
    const start = all.findIndex((word) => !ASSIGNMENT.test(word) && !/^(cross-)?env$/.test(word))
    if (start === -1) return undefined
    const words = all.slice(start)
    const [program, target = ''] = words
    if (program === 'cd') {
      folder = path.posix.join(folder, target)
      if (words.length !== 2 || /^[/~-]/.test(target) || folder.startsWith('..')) return undefined
    } else if (program === 'export') variables = [...variables, ...words.slice(1)]
    else {
      const own = all.slice(0, start).filter((word) => ASSIGNMENT.test(word))
      const step = { ...outer, folder, variables: [...variables, ...own], words }
      const inner = followScript(step, project, depth)
      if (!inner) return undefined
      steps.push(...inner)
    }
  }
  return steps
}

function simpleCommands(command: string): string[][] | undefined {
  // Quoting a word again would keep the shell from expanding it.
  if (/[$`\n]|(^|[\s=:])~/.test(command.trim())) return undefined
  const commands: string[][] = [[]]
  for (const entry of parse(command.trim())) {
    if (typeof entry === 'string') commands.at(-1)?.push(entry)
    else if ('comment' in entry) break
    else if (entry.op === 'glob') commands.at(-1)?.push(entry.pattern)
    else if (entry.op === '&&') commands.push([])
    else return undefined
  }
  return commands
}

function followScript(step: Step, project: Project, depth: number): Step[] | undefined {
  const [manager = '', ...rest] = step.words
  if (!/^(npm|pnpm|yarn|bun)$/.test(manager)) return [step]

  const dashes = rest.includes('--') ? rest.indexOf('--') : rest.length
  const own = rest.slice(0, dashes)
  const isRun = /^run(-script)?$/.test(own.find((word) => !word.startsWith('-')) ?? '')
  const at = own.findIndex(
    (word) => !word.startsWith('-') && !(isRun && /^run(-script)?$/.test(word)),
  )
  const name = manager === 'npm' && own[at] === 't' ? 'test' : (own[at] ?? '')
  if (!isRun && SHORTHANDS[manager]?.test(name) === false) return [step]

  // npm takes the flags before `--` for its own. The others pass on all that follows the name.
  const after = own.slice(at + 1)
  const isOwn = (word: string) => manager === 'npm' && word.startsWith('-')
  const flags = [...own.slice(0, at).filter((word) => word.startsWith('-')), ...after.filter(isOwn)]
  const args = [...after.filter((word) => !isOwn(word)), ...rest.slice(dashes + 1)]
  if (flags.some((flag) => !HARMLESS.test(flag) && !ALL_WORKSPACES.test(flag))) return undefined

  const isRecursive = flags.some((flag) => ALL_WORKSPACES.test(flag))
  const folder = isRecursive ? packageOfTests(project) : step.folder
  if (folder === undefined) return undefined
  const manifest = project.readFile(path.posix.join(folder, 'package.json')) ?? ''
  const { scripts } = parseManifest(manifest)
  if (!Object.hasOwn(scripts, name)) return isRecursive ? undefined : [step]

  const context = { variables: step.variables, folder, packageManager: manager }
  const parts = [`pre${name}`, name]
    .filter((script) => Object.hasOwn(scripts, script))
    .map((script) =>
      expand(scripts[script] ?? '', script === name ? args : [], context, project, depth + 1),
    )
  return parts.every((part) => part !== undefined) ? parts.flat() : undefined
}

/** The workspace that holds all the test files, if one does. */
function packageOfTests(project: Project): string | undefined {
  const [only, ...more] = new Set(
    project.testFiles.map((file) => nearestFolderWith('package.json', file, project)),
  )
  return more.length === 0 && only !== '.' ? only : undefined
}

function nearestFolderWith(name: string, file: string, project: Project): string | undefined {
  return foldersUpFrom(path.posix.dirname(file)).find(
    (folder) => project.readFile(path.posix.join(folder, name)) !== undefined,
  )
}

/** The folder and those above it, up to the checkout. */
export function foldersUpFrom(folder: string): string[] {
  const parent = path.posix.dirname(folder)
  return parent === folder ? [folder] : [folder, ...foldersUpFrom(parent)]
}
