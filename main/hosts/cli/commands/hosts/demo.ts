import { CliCommand } from '../../cli-command'
import { followRun } from '../../follow-run'
import { paint, print, printToStderr } from '../../output'
import { createSession } from '../../session'
import { openInterface } from './open'

export default new CliCommand()
  .summary('watch a sample plan run, with no account')
  .description('run a sample plan with the real Claude Code and a scripted model')
  .examples({
    demo: 'in the window',
    'demo --headless': 'in this terminal',
  })
  .option('--headless', 'run it here, without a window')
  .action(async ({ headless }) => {
    if (!headless) {
      printToStderr(WHAT_IS_REAL)
      return openInterface({ demo: true })
    }
    print(WHAT_IS_REAL)
    const { createDemo } = await import('../../../../demo/demo')
    const sample = await createDemo({ interactive: false })
    const { project, change, environment } = sample
    const session = createSession(project, { environment })
    try {
      print(paint.dim(`The project is in ${project}\n`))
      await followRun({ ...session, change }, { isDemo: true, print })
    } finally {
      session.dispose()
      await sample.close()
    }
  })

const WHAT_IS_REAL =
  'The model is scripted and runs on this machine, so the demo needs no account and costs nothing. Claude Code, Git, the tests and the merges are real.'
