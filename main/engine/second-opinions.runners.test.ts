import os from 'node:os'
import { expect, test } from 'vitest'
import { BRANCH, openDeck } from './testing/deck'
import { planWith } from './testing/library'

/** Each writes `fine` under a name and with some days of grace, and tests that are `[name, days, fine]`. */
const python = (command, wrap) => ({
  command,
  base: {
    '.gitignore': '__pycache__\n.pytest_cache\n',
    'loans.py': 'WEEK = 7\n',
    'test_week.py': wrap('WEEK', [['test_week', 'WEEK == 7']]),
  },
  work: (name, grace, tests) => ({
    'loans.py': `WEEK = 7\n\n\ndef ${name}(days):\n    return days * 20 if days > ${grace} else 0\n`,
    'test_fine.py': wrap(name, casesOf(name, tests, 'test_')),
  }),
  sealed: (tests) => ({ 'test_fine_sealed.py': wrap('fine', casesOf('fine', tests, 'test_')) }),
})
const casesOf = (name, tests, prefix = '') =>
  tests.map(([title, days, fine]) => [prefix + title, `${name}(${days}) == ${fine}`])

const goTests = (name, tests) =>
  `package loans\n\nimport "testing"\n${casesOf(name, tests, 'Test_')
    .map(
      ([title, claim]) =>
        `\nfunc ${title}(t *testing.T) {\n\tif !(${claim}) {\n\t\tt.Fatal("no")\n\t}\n}\n`,
    )
    .join('')}`
const rustTests = (name, tests) =>
  casesOf(name, tests)
    .map(([title, claim]) => `\n#[test]\nfn ${title}() {\n    assert!(${claim});\n}\n`)
    .join('')

const PROJECTS = {
  pytest: python(
    'python3 -m pytest',
    (name, cases) =>
      `from loans import ${name}\n${cases.map(([title, claim]) => `\n\ndef ${title}():\n    assert ${claim}\n`).join('')}`,
  ),
  unittest: python(
    'python3 -m unittest',
    (name, cases) =>
      `import unittest\nfrom loans import ${name}\n\n\nclass Loans(unittest.TestCase):${cases.map(([title, claim]) => `\n    def ${title}(self):\n        self.assertTrue(${claim})\n`).join('')}`,
  ),
  go: {
    command: 'go test ./...',
    base: {
      'go.mod': 'module loans\n\ngo 1.20\n',
      'loans.go': 'package loans\n\nfunc week(n int) int { return n * 7 }\n',
      'week_test.go': goTests('week', [['week', 1, 7]]),
    },
    work: (name, grace, tests) => ({
      'fine.go': `package loans\n\nfunc ${name}(days int) int {\n\tif days > ${grace} {\n\t\treturn days * 20\n\t}\n\treturn 0\n}\n`,
      'fine_test.go': goTests(name, tests),
    }),
    sealed: (tests) => ({ 'fine_sealed_test.go': goTests('fine', tests) }),
  },
  cargo: {
    command: 'cargo test --offline',
    base: {
      '.gitignore': 'target\nCargo.lock\n',
      'Cargo.toml': '[package]\nname = "loans"\nversion = "0.1.0"\nedition = "2021"\n',
      'src/lib.rs': 'pub const WEEK: u32 = 7;\n',
    },
    work: (name, grace, tests) => ({
      'src/lib.rs': `pub const WEEK: u32 = 7;\n\npub fn ${name}(days: u32) -> u32 {\n    if days > ${grace} { days * 20 } else { 0 }\n}\n\n#[cfg(test)]\nmod tests {\nuse super::*;\n${rustTests(name, tests)}}\n`,
    }),
    sealed: (tests) => ({ 'tests/sealed.rs': `use loans::fine;\n${rustTests('fine', tests)}` }),
  },
}

function open({ command, base }, field, workOf) {
  return openDeck({
    plan: planWith(['Implement fines'], field),
    files: base,
    config: { gate: { checks: { test: command }, mutation_seconds: 0, max_rounds: 1 } },
    // Compilers keep their toolchains and caches in the home folder.
    arrange: ({ environment, home }) =>
      Object.assign(environment, { HOME: os.homedir(), GIT_CONFIG_GLOBAL: `${home}/.gitconfig` }),
    play: (agent) => agent.finish(workOf(agent.launch.environment)),
  })
}

test.each(Object.entries(PROJECTS))(
  '%s: candidates are ranked by each other’s tests',
  async (_, project) => {
    const work = {
      1: project.work('fine', 0, [['two_days', 2, 40]]),
      2: project.work('fine', 3, [['one_day', 1, 0]]),
      3: project.work('fine', 3, [
        ['three_days', 3, 0],
        ['four_days', 4, 80],
      ]),
      4: project.work('penalty', 3, [['renamed', 4, 80]]),
    }
    const deck = open(
      project,
      '**Best of**: 4',
      ({ WAVEDECK_CANDIDATE }) => work[WAVEDECK_CANDIDATE],
    )
    expect(await deck.run()).toEqual({ A: 'finished' })
    const { picked, comparison } = (await deck.task('A')).contest
    expect(picked.candidate).toBe(2)
    const outcomesOf = (number) =>
      comparison.tests.find(({ author }) => author === number).results.map(({ outcome }) => outcome)
    expect([1, 2, 4].map(outcomesOf)).toEqual([
      ['failed', 'failed', 'misfit'],
      ['failed', 'passed', 'misfit'],
      ['misfit', 'misfit', 'misfit'],
    ])
    const { source } = comparison.tests.find(({ author }) => author === 1)
    expect(source).toMatch(/^(def|func|#\[test\]\s+fn) \w*two_days/)
  },
)

test.each(Object.entries(PROJECTS))(
  '%s: a wrong sealed test is named by its scenario, and can be dropped',
  async (_, project) => {
    const sealed = project.sealed([
      ['sealed_late', 9, 180],
      ['implement_fines', 2, 41],
    ])
    const code = project.work('fine', 3, [['own', 4, 80]])
    const deck = open(project, '**Sealed tests**: yes', ({ WAVEDECK_STAGE }) =>
      WAVEDECK_STAGE ? sealed : code,
    )
    expect(await deck.run()).toEqual({ A: 'failed' })
    const { reason, sealed: view } = await deck.task('A')
    expect(reason.text).toContain('sealed tests fail for Implement fines')

    const tests = view.tests.filter(({ outcome }) => outcome === 'failed').map(({ name }) => name)
    await deck.call('sealed.drop', { task: 'A', tests, why: '' })
    expect(await deck.ended()).toEqual({ A: 'finished' })
    const merged = deck.repository.run('show', `${BRANCH}:${Object.keys(sealed)[0]}`)
    expect(merged).toMatch(/sealed_late(?![^]*41)/)
    expect((await deck.task('A')).verdict.text).toContain('the sealed tests pass')
    expect((await deck.task('A')).sealed.tests).toMatchObject([
      { name: expect.stringContaining('sealed_late'), outcome: 'passed' },
    ])
  },
)
