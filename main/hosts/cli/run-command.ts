import { CommanderError } from '@commander-js/extra-typings'
import { errorCode } from '../../system/error-code'
import { recoveries } from '../../system/json'
import { problemsOf } from '../../system/problem'
import { commandResources, exitOnInterrupt } from './lifetime'
import { EXIT, exitCodeOf, printProblems } from './output'
import { createProgram } from './program'

function report(error: unknown): number {
  // Commander has printed its own message, or the help that was asked for.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput
  const problems = problemsOf(error)
  printProblems(problems)
  return exitCodeOf(problems)
}

export async function runCommand(argv: string[]): Promise<void> {
  // A reader that leaves early, as `head` does, is no error.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error) => {
      if (errorCode(error) !== 'EPIPE') throw error
    })
  }
  exitOnInterrupt()
  try {
    const program = await createProgram(argv.slice(2))
    await program.parseAsync(argv, { from: 'node' })
  } catch (error) {
    process.exitCode = report(error)
  }
  commandResources.dispose()
  printProblems(recoveries, 'warning')
}
