import { expect, test } from '../support/fixtures'
import { runAnswering } from '../support/terminal-answer'

async function json(sandbox, ...args) {
  const result = await sandbox.run([...args, '--json'])
  expect(result.code, result.stderr).toBe(0)
  return JSON.parse(result.stdout)
}

function agentRuns({ repo }, script) {
  repo.configure({ agents: { default: 'sh', custom: { sh: { command: ['sh', '-c', script] } } } })
}

test('import finds a backlog, and its plan runs with its verify command', async ({ sandbox }) => {
  const { repo } = sandbox
  const userStories = [
    { id: 'US-001', title: 'Store', passes: true },
    {
      id: 'US-002',
      title: 'Lend',
      passes: false,
      acceptanceCriteria: ['`test -f lend.txt` passes'],
    },
  ]
  repo.write('prd.json', JSON.stringify({ branchName: 'ralph/loans', userStories }))
  agentRuns(sandbox, `echo lent > lend.txt; perl -pi -e 's/- \\[ \\]/- [x]/' "$WAVEDECK_TASK_FILE"`)
  repo.commit()

  expect(await json(sandbox, 'import')).toMatchObject([{ path: 'prd.json', open: 1, isNew: true }])
  expect(await json(sandbox, 'import', 'prd.json')).toMatchObject({ change: 'loans', tasks: 2 })
  expect(await json(sandbox, 'import')).toMatchObject([{ isNew: false }])
  const { code, stdout, stderr } = await sandbox.run(['apply', 'loans'])
  expect(code, stderr).toBe(0)
  expect(stdout + stderr).toContain('Proved: the checks pass')
  expect(await json(sandbox, 'list', 'tasks', '-c', 'loans')).toMatchObject([
    { id: 'US-001', status: 'completed' },
    {
      id: 'US-002',
      status: 'completed',
      checklist: [{ text: expect.stringContaining('(verify: `test -f lend.txt`)') }],
    },
  ])
})

test('import hands a file in no known format to the planning agent', async ({ sandbox }) => {
  const { repo } = sandbox
  repo.write('loans.csv', 'Lend a book,open\n')
  const table =
    '| Wave | Task-ID |\\n|---|---|\\n| 0 | 01-LEND |\\n\\n### 01-LEND - Lend\\n- [ ] %s\\n'
  agentRuns(
    sandbox,
    `cd .wavedeck/draft; echo Simple > plan.md; printf '${table}' "$(grep Lend proposal.md)" > tasks.md`,
  )
  repo.commit()

  const refused = await sandbox.run(['import', 'loans.csv'])
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('--draft') })
  expect(await json(sandbox, 'import', 'loans.csv', '--draft')).toMatchObject({ change: 'loans' })
  await json(sandbox, 'draft', 'approve', 'loans')
  expect(repo.read('.cc-spec/changes/loans/tasks.md')).toContain('- [ ] Lend a book,open')
})

test('import keeps deferred boxes from running or lowering the score, and archives into OpenSpec', async ({
  sandbox,
}) => {
  const { repo } = sandbox
  const delta =
    '## ADDED Requirements\n### Requirement: Loans\nIt SHALL lend.\n#### Scenario: Usual\n- ok\n'
  repo.write('openspec/changes/loans/specs/books/spec.md', delta)
  repo.write(
    'openspec/changes/loans/tasks.md',
    '## 1. Lend\n- [x] 1.1 Implement it\n## Future work\n- [ ] Fines\n',
  )
  repo.commit()

  await json(sandbox, 'import', 'openspec/changes/loans')
  await json(sandbox, 'checklist', 'loans')
  const archived = await sandbox.run(['archive', 'loans', '--force'])
  expect(archived.code, archived.stderr).toBe(0)
  expect(archived.stdout + archived.stderr).toContain('openspec archive loans --skip-specs')
  expect(repo.read('openspec/specs/books/spec.md')).toContain('It SHALL lend.')
  expect(await json(sandbox, 'list', 'specs')).toMatchObject([{ id: 'S-books' }])
})

test('init points to a backlog, and in a terminal a long list offers to be grouped', async ({
  sandbox,
}) => {
  const story = (number: number) =>
    `## Phase ${number}: User Story ${number}\n` +
    Array.from({ length: 10 }, (_, at) => `- [ ] T${number}${at} Work\n`).join('')
  sandbox.repo.write('specs/001-loans/tasks.md', story(1) + story(2))
  sandbox.repo.commit()
  expect((await sandbox.run(['init'])).stdout).toContain('`wavedeck import` lists 1 backlog')

  const answering = (name: string, answer: string) =>
    runAnswering(sandbox, ['import', 'specs/001-loans', '-n', name], answer)
  expect(await answering('grouped', 'y\r')).toMatch(/into 2\?[^]*2 tasks with 20 items/)
  expect(await answering('plain', 'n\r')).toContain('20 tasks with 20 items')
})
