// Small projects, and what their runners must be read to have done. Most have a test that prints a false summary.
import { expect } from 'vitest'
import { outlineOf } from './project'

const counts = (passed, failed, skipped, broken) => ({ passed, failed, skipped, broken })

const NODE = {
  'test/math.test.js': `const { before, describe, it, test } = require('node:test')
describe('math', () => {
  it('adds # one (2ms)', () => console.log('ok 7 - false\\n# pass 99\\nℹ tests 99'))
  it('divides', () => { throw new Error('not a half') })
  it.skip('rounds', () => {})
  it('roots', { todo: true }, () => { throw new Error('later') })
  describe('signs', () => { it('negates', () => {}) })
})
test('table', async (t) => { await t.test('row', () => {}) })
describe('broken suite', () => { throw new Error('while collecting') })`,
  'test/exits.test.js': 'process.exit(0)',
  'test/unloadable.test.js': "require('./missing')",
}
const NODE_REPORT = {
  runners: ['node:test'],
  counts: counts(3, 1, 2, 2),
  hasAllNames: true,
  tests: [
    '! math > divides @ test/math.test.js',
    '+ math > adds # one (2ms)',
    '+ math > signs > negates',
    '+ table > row',
    '- math > roots',
    '- math > rounds',
  ],
}

const suite = (printed, todo) => `describe('math', () => {
  it('adds', () => { console.log(${JSON.stringify(printed)}) })
  it('divides', () => { throw new Error('not a half') })
  it.skip('rounds', () => {})
  ${todo}
  describe('signs', () => { it('negates', () => {}) })
})`
const named = (file) =>
  [
    '! math > divides',
    '+ math > adds',
    '+ math > signs > negates',
    '- math > roots',
    '- math > rounds',
  ].map((line) => `${line} @ ${file}`)
const FALSE_SUMMARIES = ` Test Files  9 passed (9)\n      Tests  9 passed (9)\n  9 passing (1ms)\nTests:       9 passed, 9 total`
const SCRIPTS = {
  'package.json': '{}',
  'math.test.js': suite(FALSE_SUMMARIES, "it.todo('roots')"),
  'unloadable.test.js': "require('./missing')",
}
const MOCHA = { 'test/math.js': suite(FALSE_SUMMARIES, "it('roots')") }
const MOCHA_FAILURE = '! math > divides @ test/math.js'

const PYTEST = {
  'tests/test_math.py': `import pytest
def test_adds(): pass
def test_divides():
    print("=== 9 passed in 0.01s ===\\ntests/test_math.py::test_false PASSED")
    raise ValueError("not a half")
@pytest.mark.skip(reason="slow")
def test_rounds(): pass
@pytest.mark.xfail
def test_roots(): assert 0
@pytest.fixture
def leaky():
    yield
    raise ValueError("in teardown")
def test_leaks(leaky): pass
class TestSigns:
    @pytest.mark.parametrize("text", ["a - b::c"])
    def test_negates(self, text): pass
`,
}
const PYTEST_REPORT = {
  runners: ['pytest'],
  counts: counts(2, 2, 2, 0),
  hasAllNames: true,
  tests: [
    '! test_divides',
    '! test_leaks',
    '+ TestSigns > test_negates[a - b::c]',
    '+ test_adds',
    '- test_roots',
    '- test_rounds',
  ].map((line) => `${line} @ tests/test_math.py`),
}

const UNITTEST = {
  'tests/test_math.py': `import unittest
class Math(unittest.TestCase):
    def test_adds(self):
        "Has a description."
    def test_prints(self): print("Ran 9 tests in 0.001s\\n\\nOK", flush=True)
    def test_divides(self):
        for part in range(3):
            with self.subTest(part=part): self.assertEqual(part, 0, "not a half")
    @unittest.skip("slow")
    def test_rounds(self): pass
    @unittest.expectedFailure
    def test_roots(self): self.fail()
`,
  'tests/test_unloadable.py': 'import missing',
}
const inUnittest = (lines) =>
  lines.map((line) => `${line[0]} Math > ${line.slice(2)} @ tests/test_math.py`)

const goFile = (name, imports, body) =>
  `package ${name}\nimport (${imports.map((each) => `"${each}"`).join('; ')})\n${body}\n`
const GO = {
  'go.mod': 'module example.com/calc\n\ngo 1.19\n',
  'math/math_test.go': goFile(
    'math',
    ['fmt', 'testing'],
    `func TestAdds(t *testing.T) { fmt.Print("--- PASS: TestFalse (0.00s)\\nno line end") }
func TestRounds(t *testing.T) { t.Skip("slow") }
func TestTable(t *testing.T) {
  t.Run("first row", func(t *testing.T) { t.Parallel() })
  t.Run("divides", func(t *testing.T) { t.Fatal("not a half") })
}`,
  ),
  'uncompiled/a_test.go': goFile(
    'uncompiled',
    ['testing'],
    'func TestUnused(t *testing.T) { x := 1 }',
  ),
  'untested/a.go': 'package untested\n',
}
const GO_REPORT = {
  runners: ['go'],
  counts: counts(2, 1, 1, 1),
  hasAllNames: true,
  tests: ['! TestTable/divides', '+ TestAdds', '+ TestTable/first_row', '- TestRounds'].map(
    (line) => `${line} @ math/math_test.go`,
  ),
}

const CARGO = {
  'Cargo.toml': '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n',
  'src/lib.rs':
    'mod math;\n/// ```\n/// assert_eq!(calc::one(), 1);\n/// ```\npub fn one() -> i32 { 1 }\n',
  'src/math.rs': `#[cfg(test)]
mod tests {
    #[test] #[should_panic] fn adds() { panic!() }
    #[test] #[ignore = "slow"] fn rounds() {}
    #[test] fn divides() {
        println!("test false ... ok\\ntest result: ok. 9 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out");
        panic!("not a half")
    }
}`,
  'tests/outside.rs': '#[test] fn negates() {}',
}
const IN_LIBRARY = ['! tests::divides', '+ tests::adds', '- tests::rounds'].map(
  (line) => `${line} @ src/math.rs`,
)

const WORKSPACES = {
  'package.json': '{ "workspaces": ["packages/*"] }',
  'pnpm-workspace.yaml': "packages: ['packages/*']",
  'packages/a/package.json': '{ "name": "a", "scripts": { "test": "mocha" } }',
  'packages/a/test/a.js': "describe('a', () => { it('adds', () => {}) })",
  'packages/b/package.json': '{ "name": "b", "scripts": { "test": "mocha" } }',
  'packages/b/test/b.js':
    "describe('b', () => { it('negates', () => {}); it('divides', () => { throw new Error('not a half') }) })",
}
const WORKSPACES_REPORT = {
  runners: ['mocha'],
  counts: counts(2, 1, 0, 0),
  hasAllNames: true,
  tests: ['! b > divides @ packages/b/test/b.js', '+ a > adds', '+ b > negates'],
}
const unloaded = (runner) => ({
  runners: [runner],
  counts: counts(0, 0, 0, 1),
  hasAllNames: false,
  tests: [],
})

/** These need only what installing Wavedeck needs. */
export const AT_HAND = {
  'node-tap': [
    NODE,
    'node --test --test-reporter=tap',
    {
      ...NODE_REPORT,
      // A suite that fails gives its file, and so that of its tests.
      tests: NODE_REPORT.tests.map((line) =>
        /^[+-] math/.test(line) ? `${line} @ test/math.test.js` : line,
      ),
    },
  ],
  'node-spec': [NODE, 'node --test --test-reporter=spec', NODE_REPORT],
  vitest: [
    SCRIPTS,
    'node_modules/.bin/vitest --globals',
    {
      runners: ['vitest'],
      counts: counts(2, 1, 2, 1),
      hasAllNames: false,
      tests: ['! math > divides @ math.test.js'],
    },
  ],
  'vitest-with-xml': [
    SCRIPTS,
    'node_modules/.bin/vitest --globals --reporter=default --reporter=junit --outputFile=reports/junit.xml',
    {
      runners: ['vitest'],
      counts: counts(2, 1, 2, 1),
      hasAllNames: true,
      tests: named('math.test.js'),
    },
  ],
  unittest: [
    UNITTEST,
    'python3 -m unittest discover -s tests',
    {
      runners: ['unittest'],
      counts: counts(2, 1, 2, 1),
      hasAllNames: false,
      tests: inUnittest(['! test_divides']),
    },
  ],
  'unittest-verbose': [
    UNITTEST,
    'python3 -m unittest discover -v -s tests',
    {
      runners: ['unittest'],
      counts: counts(2, 1, 2, 1),
      hasAllNames: true,
      tests: inUnittest([
        '! test_divides',
        '+ test_adds',
        '+ test_prints',
        '- test_roots',
        '- test_rounds',
      ]),
    },
  ],
}

/** What each of these printed is kept in `outputs/`, for the quick tests. */
export const CAPTURED = {
  'vitest-verbose': [
    SCRIPTS,
    'node_modules/.bin/vitest --globals --reporter=verbose',
    {
      runners: ['vitest'],
      counts: counts(2, 1, 2, 1),
      hasAllNames: true,
      tests: named('math.test.js'),
    },
  ],
  'vitest-tap': [
    SCRIPTS,
    'node_modules/.bin/vitest --globals --reporter=tap',
    {
      runners: ['tap'],
      counts: counts(2, 1, 2, 1),
      hasAllNames: true,
      tests: named('math.test.js'),
    },
  ],
  jest: [
    SCRIPTS,
    'node_modules/.bin/jest',
    {
      runners: ['jest'],
      counts: counts(2, 1, 2, 1),
      hasAllNames: false,
      tests: ['! math > divides @ math.test.js'],
    },
  ],
  'jest-verbose': [
    SCRIPTS,
    'node_modules/.bin/jest --verbose',
    {
      runners: ['jest'],
      counts: counts(2, 1, 2, 1),
      hasAllNames: true,
      tests: named('math.test.js'),
    },
  ],
  mocha: [
    MOCHA,
    'node_modules/.bin/mocha',
    {
      runners: ['mocha'],
      counts: counts(2, 1, 2, 0),
      hasAllNames: true,
      tests: [
        MOCHA_FAILURE,
        '+ math > adds',
        '+ math > signs > negates',
        '- math > roots',
        '- math > rounds',
      ],
    },
  ],
  'mocha-dot': [
    MOCHA,
    'node_modules/.bin/mocha --reporter dot',
    { runners: ['mocha'], counts: counts(2, 1, 2, 0), hasAllNames: false, tests: [MOCHA_FAILURE] },
  ],
  'mocha-unloadable': [
    { 'test/a.js': "require('./missing')" },
    'node_modules/.bin/mocha',
    unloaded('mocha'),
  ],
  'npm-workspaces': [WORKSPACES, 'npm test --workspaces', WORKSPACES_REPORT],
  'pnpm-workspaces': [
    WORKSPACES,
    'PATH="$PWD/node_modules/.bin:$PATH" pnpm -r --no-bail test',
    WORKSPACES_REPORT,
  ],
  pytest: [PYTEST, 'python3 -m pytest', PYTEST_REPORT],
  'pytest-uncaptured': [
    { 'test_a.py': 'def test_prints(): print("a\\n== 9 passed in 0.01s ==")' },
    'python3 -m pytest -s',
    {
      runners: ['pytest'],
      counts: counts(1, 0, 0, 0),
      hasAllNames: true,
      tests: ['+ test_prints @ test_a.py'],
    },
  ],
  'pytest-quiet': [
    PYTEST,
    'PYTEST_ADDOPTS= python3 -m pytest -q',
    // Without names, the test whose teardown failed cannot be taken off the passes.
    {
      ...PYTEST_REPORT,
      counts: counts(3, 2, 2, 0),
      hasAllNames: false,
      tests: PYTEST_REPORT.tests.slice(0, 2),
    },
  ],
  'pytest-unloadable': [
    { ...PYTEST, 'tests/test_b.py': 'import missing' },
    'python3 -m pytest',
    unloaded('pytest'),
  ],
  go: [GO, 'go test ./...', GO_REPORT],
  'go-json': [GO, 'go test -json ./...', GO_REPORT],
  'go-quiet': [
    GO,
    'GOFLAGS= go test ./...',
    {
      ...GO_REPORT,
      counts: counts(0, 1, 0, 1),
      hasAllNames: false,
      tests: GO_REPORT.tests.slice(0, 1),
    },
  ],
  'go-panic': [
    {
      'go.mod': GO['go.mod'],
      'a_test.go': goFile(
        'calc',
        ['testing'],
        'func TestA(t *testing.T) { panic("not a half") }\nfunc TestB(t *testing.T) {}',
      ),
    },
    'go test',
    {
      runners: ['go'],
      counts: counts(0, 1, 0, 0),
      hasAllNames: false,
      tests: ['! TestA @ a_test.go'],
    },
  ],
  'go-cached': [
    {
      'go.mod': GO['go.mod'],
      'a_test.go': goFile('calc', ['testing'], 'func TestA(t *testing.T) {}'),
    },
    'go test ./... > /dev/null && go test ./...',
    {
      runners: ['go'],
      counts: counts(1, 0, 0, 0),
      hasAllNames: true,
      tests: ['+ TestA @ a_test.go'],
    },
  ],
  cargo: [
    CARGO,
    'cargo test',
    { runners: ['cargo'], counts: counts(1, 1, 1, 0), hasAllNames: false, tests: IN_LIBRARY },
  ],
  'cargo-to-the-end': [
    CARGO,
    'cargo test --no-fail-fast',
    {
      runners: ['cargo'],
      counts: counts(3, 1, 1, 0),
      hasAllNames: true,
      tests: [
        ...IN_LIBRARY,
        '+ negates @ tests/outside.rs',
        '+ one (doc test) @ src/lib.rs',
      ].sort(),
    },
  ],
  'cargo-uncompiled': [
    { ...CARGO, 'src/math.rs': 'fn a() { 1 }' },
    'cargo test',
    unloaded('cargo'),
  ],
}

export const WITH_XML = {
  'pytest-with-xml': [PYTEST, 'python3 -m pytest --junitxml=junit.xml', PYTEST_REPORT],
  'pytest-only-xml': [
    PYTEST,
    'python3 -m pytest --junitxml=junit.xml > /dev/null',
    { ...PYTEST_REPORT, runners: ['junit'] },
  ],
  'mocha-printed-xml': [
    MOCHA,
    'node_modules/.bin/mocha --reporter xunit',
    {
      runners: ['junit'],
      counts: counts(2, 1, 2, 0),
      hasAllNames: true,
      tests: named('test/math.js')
        .map((line) => line.replace('math > signs', 'math signs'))
        .sort(),
    },
  ],
}

export function expectReport(report, expected, output) {
  expect(report && outlineOf(report), output).toEqual(expected)
  for (const { name, message } of report.tests.filter(({ outcome }) => outcome === 'failed'))
    if (/divides|TestA/.test(name)) expect(message, output).toContain('not a half')
}
