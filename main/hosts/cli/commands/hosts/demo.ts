import type { CliCommand } from '../../cli-command'
import { followRun } from '../../follow-run'
import { paint, print, printToStderr } from '../../output'
import { openInterface } from './open'

export function declare(command: CliCommand): void {
  command
    .summary('watch a sample plan run, with no account')
    .description('run a sample plan with the real Claude Code and a scripted model')
    .option('--headless', 'run it here, without a window')
    .examples({
      demo: 'in the window',
      'demo --headless': 'in this terminal',
    })
    .runs(demo)
}

const WHAT_IS_REAL =
  'The model is scripted and runs on this machine, so the demo needs no account and costs nothing. Claude Code, Git, the tests and the merges are real.'

async function demo({ headless }: { headless?: boolean }): Promise<number> {
  if (!headless) {
    printToStderr(WHAT_IS_REAL)
    return openInterface({ demo: true })
  }
  print(WHAT_IS_REAL)
  const { createDemo } = await import('../../../../demo/demo')
  const sample = await createDemo({ interactive: false })
  try {
    const { project, change, environment } = sample
    print(paint.dim(`The project is in ${project}\n`))
    return (await followRun({ project, change, environment, isDemo: true, print })).exitCode
  } finally {
    await sample.close()
  }
}
