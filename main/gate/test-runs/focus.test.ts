import { parse } from 'shell-quote'
import { expect, test } from 'vitest'
import { focusedCommand } from './focus'
import { outlineOf, project } from './testing/project'

const RUNNERS = ['node:test', 'vitest', 'jest', 'mocha', 'pytest', 'unittest', 'go', 'cargo']
const scripts = (all) => ({ 'package.json': JSON.stringify({ scripts: all }) })

function focus(command, testFiles, files = {}, runners = RUNNERS) {
  const readFile = (file) => files[file]
  return focusedCommand({ command, report: { runners }, testFiles, readFile })
}
const wordsOf = (command) =>
  parse(command.replace(/PATH=\S+ /, ''))
    .map((word) => word.op ?? word)
    .join(' ')

test.each([
  [
    'node:test, behind scripts and a linter',
    {
      ...scripts({
        pretest: 'echo lint',
        test: 'npm run -s unit',
        unit: "WORD='a b' node --test test/*.js",
      }),
      "test/it's new.js":
        "require('node:test')('chosen', () => require('assert').equal(process.env.WORD, 'a b'))",
      'test/old.js': "require('node:test')('other', () => { throw new Error() })",
    },
    'npm test',
    "test/it's new.js",
  ],
  [
    'Vitest',
    {
      ...scripts({ test: 'vitest run --globals --reporter verbose' }),
      'new.test.js': "it('chosen', () => {})",
      'old.test.js': "it('other', () => { throw new Error() })",
    },
    'npm test',
    'new.test.js',
  ],
  [
    'unittest',
    {
      'tests/helper.py': '',
      'tests/test_new.py':
        'import helper, unittest\nclass A(unittest.TestCase):\n  def test_chosen(self): pass',
      'tests/test_old.py':
        'import unittest\nclass B(unittest.TestCase):\n  def test_other(self): self.fail()',
    },
    'python3 -m unittest discover -v -s tests',
    'tests/test_new.py',
  ],
])('a focused command of %s runs only the chosen file', async (_, files, command, file) => {
  const { code, output, report } = await project(files).runFocused(command, [file])
  expect(code, output).toBe(0)
  expect(outlineOf(report).tests).toEqual([expect.stringMatching(/^\+ .*chosen/)])
})

test.each([
  [
    'pnpm test',
    ['a.test.ts'],
    scripts({ test: 'eslint . && tsc --noEmit && vitest run --coverage' }),
    'vitest run a.test.ts --coverage.enabled=false',
  ],
  [
    'yarn unit --ci',
    ['a.test.ts'],
    { ...scripts({ unit: 'jest' }), '.yarnrc.yml': '' },
    'yarn exec jest --runTestsByPath a.test.ts --ci --coverage=false',
  ],
  [
    'bun run test',
    ['test/a.js'],
    scripts({ test: 'cross-env TZ=UTC c8 --100 mocha' }),
    'TZ=UTC mocha test/a.js',
  ],
  [
    'npx nyc --check-coverage mocha',
    ['test/a.js'],
    {},
    'npx nyc --check-coverage=false mocha test/a.js',
  ],
  [
    'cd api && uv run ruff check && uv run --frozen pytest -x',
    ['api/test_a.py'],
    {},
    'cd ./api && uv run --frozen pytest test_a.py -x',
  ],
  [
    'poetry run pytest',
    ['test_a.py'],
    { 'pyproject.toml': 'addopts = [\n  "--cov",\n]' },
    'poetry run pytest test_a.py --no-cov',
  ],
  [
    'coverage run -m pytest && coverage report --fail-under=90',
    ['test_a.py'],
    {},
    'coverage run -m pytest test_a.py',
  ],
  ['pytest && npx jest', ['test_a.py'], {}, 'pytest test_a.py'],
  ['go test -race ./...', ['a_test.go', 'b/b_test.go', 'b/c_test.go'], {}, 'go test -race . ./b'],
  [
    'cargo test -- --test-threads=1',
    ['src/math.rs', 'tests/a.rs'],
    { 'src/lib.rs': '' },
    'cargo test --lib --test=a --no-fail-fast -- --test-threads=1',
  ],
])('`%s` is focused on %j', (command, testFiles, files, expected) => {
  expect(wordsOf(focus(command, testFiles, files))).toBe(expected)
})

test.each([
  ['a step may build what the tests load', 'tsc && node --test', ['a.test.js']],
  ['the program is unknown', 'make test', ['test_a.py']],
  ["it is Bun's own runner", 'bun test', ['a.test.js'], scripts({ test: 'jest' })],
  ['the shell does more than chain', 'pytest || true', ['test_a.py']],
  ['the shell expands a variable', 'pytest $FLAGS', ['test_a.py']],
  ['a word may be a value or a path', 'pytest --browser firefox', ['test_a.py']],
  ['the command never runs that file', 'pytest tests/unit', ['tests/slow/test_a.py']],
  ['the command never runs that package', 'go test ./a/...', ['ab/a_test.go']],
  ['the package is in another module', 'go test ./...', ['a/a_test.go'], { 'a/go.mod': '' }],
  ['two runners could run it', 'jest && mocha', ['test/a.js']],
  ['a file is not a test', 'pytest', ['test_a.py', 'data.json']],
  ["Mocha's settings name more files", 'mocha', ['test/a.js'], { '.mocharc.yml': 'spec: test' }],
  ['the file is a shared module', 'cargo test', ['tests/common/mod.rs']],
  ['a script calls itself', 'npm test', ['a.test.js'], scripts({ test: 'npm test' })],
  ['another runner gave the report', 'jest', ['a.test.js'], {}, ['vitest']],
  ['there are no files', 'jest', []],
])('there is no focused command when %s', (_, command, testFiles, files, runners) => {
  expect(focus(command, testFiles, files, runners)).toBeUndefined()
})
