import type { Diagnosis } from '#contract/fleet'
import { inEnglish } from '#contract/messages/render'
import type { Result } from '#contract/requests'
import { SET_UP } from '../../gate/checks'
import { describeCheck } from '../../gate/failures'
import { counted, oneLine } from '../../system/text'

export type TriedCheck = Result<'checks.try'>[number]

/** Whether a check failed because its program is missing, as sh, cmd.exe or Python reports that. */
export function lacksTool({ exitCode, output, tests }: TriedCheck): boolean {
  return !tests && (exitCode === 127 || /is not recognized as|: No module named \w+$/m.test(output))
}

/** Describes a check's trial run as one of `doctor`'s results. */
export function diagnoseCheck(run: TriedCheck): Diagnosis {
  const name = run.name === SET_UP ? 'Set-up' : `Check ${run.name}`
  const found = { name, version: null }
  if (run.outcome === 'passed') {
    const tests = run.tests ? `, with ${counted(run.tests.passed, 'test')}` : ''
    return {
      ...found,
      status: 'ok',
      message: `\`${oneLine(run.command)}\` passes on a clean checkout${tests}.`,
      remedy: null,
    }
  }
  const lastLine = oneLine(run.output.trimEnd().split('\n').at(-1) ?? '', 200)
  return {
    ...found,
    status: 'warning',
    message: `On a clean checkout, ${inEnglish(describeCheck(run))}${lastLine ? `: ${lastLine}` : '.'}`,
    remedy: lacksTool(run)
      ? 'Install that tool, or have worktree.setup install it.'
      : 'No agent starts while it fails. Mend it, or list the ignored files that it needs under worktree.copy.',
  }
}
