import { beforeAll, expect, test } from 'vitest'
import { installRunners, outlineOf, project } from './testing/project'
import { CAPTURED, expectReport, WITH_XML } from './testing/samples'

let installed
beforeAll(async () => void (installed = await installRunners()), 300_000)

test.each(Object.entries({ ...CAPTURED, ...WITH_XML }))(
  'reads %s',
  async (name, [files, command, expected]) => {
    const { report, output } = await project(
      files,
      name.startsWith('vitest') ? undefined : installed,
    ).run(command)
    expectReport(report, expected, output)
  },
)

const manifest = (scripts, more = {}) => JSON.stringify({ scripts, ...more })
const FAILS = "it('other', () => { throw new Error('not this one') })"

test.each([
  [
    'Jest, without its threshold',
    {
      'package.json': manifest(
        { test: 'WORD="a b" jest --coverage' },
        {
          jest: { collectCoverageFrom: ['code.js'], coverageThreshold: { global: { lines: 100 } } },
        },
      ),
      'code.js': 'module.exports = 1',
      'new (1).test.js': "it('chosen', () => expect(process.env.WORD).toBe('a b'))",
      'old.test.js': FAILS,
    },
    'npm test',
    'new (1).test.js',
    ['+ chosen @ new (1).test.js'],
  ],
  [
    'Mocha in a workspace',
    {
      'package.json': '{ "workspaces": ["packages/*"] }',
      'packages/a/package.json': manifest({ test: "mocha -r ./setup.js 'test/**/*.js'" }),
      'packages/a/setup.js': 'global.isSetUp = true',
      'packages/a/test/new.js': "it('chosen', () => require('assert')(isSetUp))",
      'packages/a/test/old.js': FAILS,
    },
    'npm test --workspaces',
    'packages/a/test/new.js',
    ['+ chosen'],
  ],
  [
    'pytest',
    {
      'tests/test_new.py': 'def test_chosen(): pass',
      'tests/test_old.py': 'def test_other(): assert 0',
    },
    'python3 -m pytest --tb short tests',
    'tests/test_new.py',
    ['+ test_chosen @ tests/test_new.py'],
  ],
  [
    'go test',
    {
      'go.mod': 'module example.com/calc\n\ngo 1.19\n',
      'a/a_test.go': 'package a\nimport "testing"\nfunc TestChosen(t *testing.T) {}',
      'b/b_test.go': 'package b\nimport "testing"\nfunc TestOther(t *testing.T) { t.Fail() }',
    },
    'go vet ./... && go test -count 1 ./...',
    'a/a_test.go',
    ['+ TestChosen @ a/a_test.go'],
  ],
  [
    'cargo test in a workspace',
    {
      'Cargo.toml': '[workspace]\nmembers = ["my-calc"]\nresolver = "2"',
      'my-calc/Cargo.toml': '[package]\nname = "my-calc"\nversion = "0.1.0"\nedition = "2021"',
      'my-calc/src/lib.rs': '#[test] fn other() { panic!() }',
      'my-calc/tests/new.rs': '#[test] fn chosen() {}',
    },
    'cargo test --workspace --all-targets',
    'my-calc/tests/new.rs',
    ['+ chosen @ my-calc/tests/new.rs'],
  ],
])('a focused command of %s runs only the chosen file', async (_, files, command, file, tests) => {
  const { code, output, report } = await project(files, installed).runFocused(command, [file])
  expect(code, output).toBe(0)
  expect(outlineOf(report).tests).toEqual(tests)
})
