import path from 'node:path'
import { expect, test } from 'vitest'
import { scratchRepository } from '../../../git/testing/repository'
import { scratchFolder, writeFile } from '../../../system/testing/scratch'
import { allowRules } from '../allow-rules'
import { detectCommands } from './detect'

function detect(files: Record<string, string>) {
  const root = scratchFolder()
  for (const [name, text] of Object.entries(files)) writeFile(path.join(root, name), text)
  return detectCommands(root)
}

const manifest = (scripts, more = {}) => ({ 'package.json': JSON.stringify({ scripts, ...more }) })
const node = manifest({ test: 'node --test' })

test.each([
  [{ ...node, 'package-lock.json': '' }, 'npm test', 'npm ci'],
  [{ ...node, 'pnpm-lock.yaml': '' }, 'pnpm test', 'pnpm install --frozen-lockfile'],
  [{ ...node, 'yarn.lock': '' }, 'yarn test', 'yarn install --frozen-lockfile'],
  [{ ...node, 'yarn.lock': '', '.yarnrc.yml': '' }, 'yarn test', 'yarn install --immutable'],
  [{ ...node, 'bun.lock': '' }, 'bun run test', 'bun install --frozen-lockfile'],
  [manifest({ test: 'ava' }, { packageManager: 'pnpm@9.0.0' }), 'pnpm test', null],
  [{ 'package.json': `\ufeff${node['package.json']}\r\n` }, 'npm test', null],
  [{ 'pyproject.toml': '[tool.pytest]', 'uv.lock': '' }, 'uv run pytest', 'uv sync --locked'],
  [{ 'pyproject.toml': '[tool.poetry]\npytest = "8"' }, 'poetry run pytest', 'poetry install'],
  [{ 'go.mod': '', 'go.sum': '' }, 'go test ./...', 'go mod download'],
  [
    { 'Cargo.toml': '[workspace]', 'Cargo.lock': '' },
    'cargo test --workspace',
    'cargo fetch --locked',
  ],
  [{ 'pom.xml': '', mvnw: '' }, './mvnw -B test', null],
  [{ 'build.gradle.kts': '' }, 'gradle test', null],
  [{ Makefile: 'test := 1\r\nall check: main.o\r\n\tcc\r\n' }, 'make check', null],
  [{ 'package.json': '{ broken', 'pyproject.toml': '# no pytest yet' }, undefined, null],
])('%j', (files, command, setup) => {
  const found = detect(files)
  expect([found.checks.test, found.setup]).toEqual([command, setup])
})

const workflow = (on, ...steps) => ({
  '.github/workflows/ci.yml': JSON.stringify({
    on,
    jobs: { ci: { steps: steps.map((run) => ({ run })) } },
  }),
})

test.each([
  [
    {
      'pyproject.toml': '',
      'src/a/__init__.py': '',
      ...workflow(['push'], 'pip install .\npython -m unittest'),
    },
    { test: 'PYTHONPATH=src python3 -m unittest' },
  ],
  [{ 'setup.py': '', 'tests/test_a.py': '' }, { test: 'python3 -m unittest discover -s tests' }],
  [
    { 'go.mod': '', ...workflow('pull_request', 'make test', 'go vet ${{ matrix.flags }}') },
    { test: 'make test', lint: 'go vet ./...' },
  ],
  [{ ...node, ...workflow('release', 'npm run test:ci') }, { test: 'npm test' }],
  [
    { ...node, ...workflow('push', 'npm run test:e2e', 'npm run test:ci', 'npm test') },
    { test: 'npm test' },
  ],
  [{ '.gitlab-ci.yml': 'stages: [a]\nunit:\n  script: [make check]' }, { test: 'make check' }],
  [manifest({ types: 'tsc --noEmit' }), { typecheck: 'npm run types' }],
])("what the project's CI runs comes first: %j", (files, checks) => {
  expect(detect(files).checks).toEqual(checks)
})

test.each([
  'echo "Error: no test specified" && exit 1',
  'exit 0',
  'jest --watchAll',
  'tsc -p . -w',
  'npm run test:watch',
  'react-scripts test',
  'eslint . --fix',
])('%s is no check', (script) => {
  expect(detect(manifest({ test: script })).checks).toEqual({})
  expect(detect(manifest({ test: script, 'test:ci': 'jest' })).checks).toEqual({
    test: 'npm run test:ci',
  })
})

test.each(['node --test test/watch.test.js', 'echo Testing && jest', 'ng test --watch=false'])(
  '%s is a check',
  (script) => expect(detect(manifest({ test: script })).checks).toEqual({ test: 'npm test' }),
)

test('each language gets its checks, and a Makefile fills the gaps', () => {
  const files = { ...node, 'go.mod': '', Makefile: 'test:\nlint:\ntypecheck:\n' }
  expect(detect(files).checks).toEqual({
    test: 'npm test',
    'test-go': 'go test ./...',
    lint: 'go vet ./...',
    typecheck: 'make typecheck',
  })
})

test('a rule allows no more than its check', () => {
  expect(
    allowRules(['npm run lint', 'go test ./...', 'make test', 'sh', 'a && b', 'rm *']),
  ).toEqual(['Bash(npm run lint *)', 'Bash(go test *)', 'Bash(make test)', 'Bash(sh)'])
})

const withDependencies = manifest({ test: 'ava' }, { devDependencies: { ava: '6' } })

test.each([
  [withDependencies, 'package-lock.json', 'npm install --no-package-lock', 'npm ci'],
  [
    withDependencies,
    'pnpm-lock.yaml',
    'pnpm install --no-lockfile',
    'pnpm install --frozen-lockfile',
  ],
  [{ 'pyproject.toml': '' }, 'uv.lock', 'uv sync', 'uv sync --locked'],
  [{ 'Cargo.toml': '' }, 'Cargo.lock', null, 'cargo fetch --locked'],
])(
  'set-up relies on a lockfile only once it is committed (%#)',
  (files, lockfile, before, after) => {
    const repository = scratchRepository()
    repository.commit(files)
    repository.write(lockfile, '')
    expect(detectCommands(repository.folder).setup).toBe(before)
    repository.commit({ [lockfile]: '' })
    expect(detectCommands(repository.folder).setup).toBe(after)
  },
)
