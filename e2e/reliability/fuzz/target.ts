import assert from 'node:assert/strict'
import { problemSchema } from '#contract/problem'
import { decode } from '../../../main/specs/encoding'
import { ProblemError } from '../../../main/system/problem'
import { mutateFile } from './mutate'
import type { Random } from './random'

export interface Target<Input> {
  /** The input is plain JSON, so that it can be saved and replayed. */
  generate(random: Random): Input
  /** Whether the input was accepted. Anything that it throws is a finding. */
  check(input: Input): boolean
}

const SAMPLES = import.meta.glob<string>('./samples/*', {
  query: '?raw',
  import: 'default',
  eager: true,
})

export function samplesOf(kind: string): string[] {
  return Object.keys(SAMPLES)
    .filter((file) => file.startsWith(`./samples/${kind}-`))
    .map((file) => SAMPLES[file])
}

/** The bytes of a damaged sample, in Base64. */
export function damagedFile(samples: string[], random: Random): string {
  return mutateFile(samples, random).toString('base64')
}

export function textOf(file: string): string | undefined {
  return decode(Buffer.from(file, 'base64'))?.text
}

/** The result, or undefined after a clear error: one that gives a cause and a remedy. */
export function unlessRefused<T>(action: () => T): T | undefined {
  try {
    return action()
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error
    assert(error.problems.length > 0, 'An error names no problem')
    for (const problem of error.problems) {
      problemSchema.parse(problem)
      assert(problem.code !== 'internal' && problem.message, 'An error has no cause')
    }
    const hasRemedy = error.problems.some(({ remedy }) => remedy)
    assert(hasRemedy, `An error has no remedy: ${error.message}`)
    return undefined
  }
}
