import fs from 'node:fs'
import path from 'node:path'
import { CHANGE, expect, planFile, planText, test } from '../support/fixtures'
import type { Sandbox } from '../support/sandbox'

const CONFIG = '.cc-spec/config.yaml'
const STATUS = `.cc-spec/changes/${CHANGE}/status.yaml`

/** The first task is on line 7. */
const plan = (...tasks) =>
  planText(
    CHANGE,
    tasks.map((task) => ({ wave: 1, ...task })),
  )

/** Every file with its content and the time that it was written, Git's own included. */
function filesIn(folder: string) {
  const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' })
  return names.flatMap((name) => {
    const file = path.join(folder, name)
    const stat = fs.statSync(file)
    return stat.isFile()
      ? { name, written: stat.mtimeMs, text: fs.readFileSync(file, 'latin1') }
      : []
  })
}

async function expectRefusal(sandbox: Sandbox, cwd: string, place: string, cause: RegExp) {
  const before = filesIn(cwd)
  for (const flag of ['--json', '--dry-run']) {
    const { code, stdout, stderr } = await sandbox.run(['apply', CHANGE, flag], { cwd })
    const [problem, remedy] = stderr.split('\n')
    expect(problem, flag).toContain(`error: ${place}: `)
    expect(stderr).toMatch(cause)
    expect(remedy).toMatch(/^ {2}\S.{10}/)
    expect([code, stdout]).toEqual([2, ''])
  }
  expect(sandbox.agent.starts()).toEqual([])
  expect(filesIn(cwd)).toEqual(before)
}

const BAD_FILES = {
  'a cycle': {
    file: planFile(),
    text: plan({ id: 'A', dependencies: ['B'] }, { id: 'B', dependencies: ['A'] }),
    line: 7,
    cause: /A.*B.*A/,
  },
  'an unknown id': {
    file: planFile(),
    text: plan({ id: 'A' }, { id: 'B', dependencies: ['NOBODY'] }),
    line: 8,
    cause: /NOBODY/,
  },
  'a repeated id': {
    file: planFile(),
    text: plan({ id: 'TWICE' }, { id: 'TWICE' }),
    line: 8,
    cause: /TWICE/,
  },
  'an id that is a path': {
    file: planFile(),
    text: plan({ id: '../outside' }),
    line: 7,
    cause: /\.\.\/outside/,
  },
  'a broken config.yaml': {
    file: CONFIG,
    text: 'gate:\n\tmax_rounds: 2\n',
    line: 2,
    cause: /tab/i,
  },
  'a broken status.yaml': { file: STATUS, text: 'stages:\n\tapply: 1\n', line: 2, cause: /tab/i },
  'a wrong type': {
    file: CONFIG,
    text: 'subagent:\n  max_concurrent: many\n',
    line: 2,
    cause: /max_concurrent.*number/s,
  },
}

for (const [name, { file, text, line, cause }] of Object.entries(BAD_FILES)) {
  test(`${name} is refused with its line and a remedy @quick`, async ({ sandbox }) => {
    const { repo } = sandbox
    repo.plan([{ id: 'A', wave: 0 }])
    repo.write(file, text)
    await expectRefusal(sandbox, repo.path, `${file}:${line}`, cause)
  })
}

test('a folder that is not a repository is refused', async ({ sandbox }) => {
  const { repo } = sandbox
  repo.plan([{ id: 'A', wave: 0 }])
  fs.rmSync(repo.file('.git'), { recursive: true })
  await expectRefusal(sandbox, repo.path, repo.path, /not in a Git repository.*git init/s)
})

test('a repository with no commits is refused', async ({ sandbox }) => {
  const repo = sandbox.createRepository('new', { empty: true })
  repo.configure()
  repo.write(planFile(), plan({ id: 'A' }))
  await expectRefusal(sandbox, repo.path, repo.path, /no commits.*git commit/s)
})

test('a user with no Git identity is refused', async ({ sandbox }) => {
  const { repo } = sandbox
  repo.plan([{ id: 'A', wave: 0 }])
  fs.rmSync(path.join(sandbox.home, '.gitconfig'))
  await expectRefusal(sandbox, repo.path, repo.path, /who you are.*user\.email/s)
})
