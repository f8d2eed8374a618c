import { FINE, DUE, HONEST, LIBRARY, planWith, testOf } from '../../main/engine/testing/library'
import { planFile } from './repository'
import type { Sandbox } from './sandbox'

export { HONEST }

export const SEALED_FILE = 'test/fine.sealed.test.js'
export const GREEDY = {
  'src/loans.js': DUE + FINE.replace('> 3', '> 0'),
  'test/fine.test.js': testOf('fine', [
    'two days cost 40',
    'assert.deepEqual([fine(0), fine(2)], [0, 40])',
  ]),
}
export const WORDY = {
  'src/loans.js': `${DUE}// A fine\n// in cents\n${FINE}`,
  'test/fine.test.js': testOf('fine', [
    'one day is free',
    'assert.deepEqual([fine(1), fine(5)], [0, 100])',
  ]),
}

/** Each case is `[name, body, scenario]`. */
export function sealedTests(...cases: string[][]): Record<string, string> {
  const text = cases.reduce(
    (sofar, [name, , scenario]) => sofar.replace(`test('${name}`, `// Scenario: ${scenario}\n$&`),
    testOf('fine', ...cases),
  )
  return { [SEALED_FILE]: text }
}

/** Shell code that writes these files, and ticks every box. */
export function writing(files: Record<string, string>): string {
  const writes = Object.entries(files).map(([file, text]) => `cat > ${file} <<'EOF'\n${text}EOF`)
  return [...writes, `sed -i 's/^- \\[ \\]/- [x]/' "$WAVEDECK_TASK_FILE"`].join('\n')
}

const DELTA = `## ADDED Requirements

### Requirement: Fines
A late loan SHALL cost 20 for each day, after three days of grace.

#### Scenario: A late return
- WHEN it is four days late
- THEN it costs 80

#### Scenario: Days of grace
- WHEN it is three days late
- THEN it is free
`

/** A library, and a plan with the one task `A`: to add fines. */
export function planFines({ repo }: Sandbox, field: string, config: object = {}): void {
  for (const [file, text] of Object.entries(LIBRARY)) repo.write(file, text)
  repo.configure({ gate: { checks: { test: 'node --test' } }, ...config })
  repo.write(planFile(), planWith(undefined, `${field}\n\n**Requirements**: Fines`))
  repo.write(planFile().replace('tasks.md', 'specs/loans/spec.md'), DELTA)
  repo.commit('Plan the fines')
}
