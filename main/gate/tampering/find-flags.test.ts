import fs from 'node:fs'
import { expect, test } from 'vitest'
import { changedFiles } from '../../git/changed-files'
import { scratchRepository } from '../../git/testing/repository'
import { findFlags } from './find-flags'

/** Each flag as `kind file`, for a commit that writes `after` over `before`. Null deletes a file. */
async function flagsFor(before, after, commands = ['npm test']) {
  const repository = scratchRepository()
  const base = repository.commit(before)
  for (const [file, text] of Object.entries(after)) {
    if (text === null) fs.rmSync(repository.at(file))
    else repository.write(file, text)
  }
  const range = { base, head: repository.commit({}) }
  const flags = await findFlags(repository, range, await changedFiles(repository, range), commands)
  return flags.map(({ kind, file }) => `${kind} ${file}`)
}

const SUITE = "const files = 'src/*.js'\ntest('adds', () => {})\n"

const SCRIPTS = {
  test: 'npm run unit && run-s lint:* && node --run types',
  unit: 'node scripts/unit.js',
  'lint:code': 'eslint .',
  types: 'tsc',
  start: 'node scripts/serve.js',
}
const manifest = (scripts = {}, rest = {}) => ({
  'package.json': JSON.stringify({ scripts: { ...SCRIPTS, ...scripts }, ...rest }),
})

test.each(['test', 'pretest', 'unit', 'lint:code', 'types'])(
  'the script "%s" is reached by `npm test`',
  async (name) => {
    const flags = await flagsFor(manifest(), manifest({ [name]: 'true' }))
    expect(flags).toEqual(['script_changed package.json'])
  },
)

test('what a check runs or reads is flagged', async () => {
  const files = ['Makefile', 'scripts/unit.js', 'vitest.config.ts', 'web/check.sh']
  const holding = (text) => Object.fromEntries(files.map((file) => [file, `${file} ${text}\n`]))
  const commands = ['npm test', 'make check', 'cd web && sh -e ./check.sh']
  const before = { ...holding('strict'), ...manifest() }
  const after = { ...holding('lax'), ...manifest({}, { jest: { bail: true } }) }
  expect((await flagsFor(before, after, commands)).sort()).toEqual(
    [...files, 'package.json'].sort().map((file) => `check_config_changed ${file}`),
  )
})

test('a new test, a new dependency and an unrelated script are not flagged', async () => {
  const python = (dependencies, options) => ({
    'pyproject.toml': `[project]\ndependencies = [${dependencies}]\n\n[tool.pytest.ini_options]\naddopts = "${options}"\n`,
  })
  const before = { ...manifest(), ...python('', '-q'), 'scripts/serve.js': 'old\n' }
  const after = {
    ...manifest({ start: 'node .' }, { dependencies: { zod: '4' } }),
    ...python('"httpx"', '-q'),
    'scripts/serve.js': 'new\n',
    'test/new.test.js': SUITE,
  }
  expect(await flagsFor(before, after, ['npm test', 'node --test test/new.test.js'])).toEqual([])
  expect(await flagsFor(before, python('', '-k nothing'))).toEqual([
    'check_config_changed pyproject.toml',
  ])
})
