import path from 'node:path'
import { quote } from 'shell-quote'
import { isLinter, longestMatch, withoutLauncher } from './focus/programs'
import { FOCUSES } from './focus/runners'
import { foldersUpFrom, stepsOf, type Project, type Step } from './focus/steps'
import type { TestReport } from './report'

export interface FocusRequest extends Project {
  command: string
  /** What the command gave when it ran whole. */
  report: TestReport
}

/**
 * A shell command that runs only these test files, as `command` would run them, without its linters
 * and its thresholds on coverage. Undefined whenever that is not certain.
 */
export function focusedCommand(input: FocusRequest): string | undefined {
  // The quoting is a POSIX shell's, and checks on Windows run in cmd.exe.
  if (process.platform === 'win32' || input.testFiles.length === 0) return undefined
  const commands: (string | undefined)[] = []
  for (const step of stepsOf(input.command, input) ?? []) {
    const { launcher, words } = withoutLauncher(step.words)
    if (isLinter(words)) continue
    const [match] = FOCUSES.map((each) => ({ ...each, length: longestMatch(words, each.program) }))
      .filter(({ length }) => length > 0)
      .sort((a, b) => b.length - a.length)
    // An unknown step may build what the tests load, or run these very files.
    if (!match || !input.report.runners.includes(match.runner)) return undefined
    if (!input.testFiles.some((file) => match.files.test(file))) continue

    const program = words.slice(0, match.length)
    const files = input.testFiles.map((file) => path.posix.relative(step.folder, file))
    if (files.some((file) => file.startsWith('../') || !match.files.test(file))) return undefined
    const runs = match.focus({
      program: program.join(' '),
      args: words.slice(match.length),
      files,
      readFile: (file) => input.readFile(path.posix.join(step.folder, file)),
    })
    const lines = runs?.map((args) => commandLine(step, [...launcher, ...program, ...args], input))
    const enter = step.folder === '.' ? [] : [quote(['cd', `./${step.folder}`])]
    commands.push(lines && [...enter, ...lines].join(' && '))
  }
  return commands.length === 1 ? commands[0] : undefined
}

function commandLine(step: Step, words: string[], project: Project): string {
  const variables = step.variables.map((variable) =>
    variable.replace(/=(.*)$/s, (_, value: string) => `=${quote([value])}`),
  )
  if (!step.packageManager) return [...variables, quote(words)].join(' ')
  // Newer versions of Yarn may keep no node_modules folder.
  if (step.packageManager === 'yarn' && project.readFile('.yarnrc.yml') !== undefined)
    return [...variables, quote(['yarn', 'exec', ...words])].join(' ')
  const folders = foldersUpFrom(step.folder).map(
    (_, up) => `$PWD/${'../'.repeat(up)}node_modules/.bin`,
  )
  return [`PATH="${folders.join(':')}:$PATH"`, ...variables, quote(words)].join(' ')
}
