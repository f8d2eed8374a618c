import fs from 'node:fs'
import { Client } from '../support/client'
import { CHANGE, changeBranch, expect, planFile, test } from '../support/fixtures'

const FOLDER = `.cc-spec/changes/${CHANGE}`
const requirement = (name, rule) =>
  `### Requirement: ${name}\nA note SHALL ${rule}.\n\n#### Scenario: Usual\n- **WHEN** it is saved\n- **THEN** this holds\n`

async function json(sandbox, ...args) {
  const result = await sandbox.run([...args, '--json'])
  expect(result.code, result.stderr).toBe(0)
  return JSON.parse(result.stdout)
}

test('a description becomes a change, its questions get answers, and its plan starts from the template @quick', async ({
  sandbox,
}) => {
  const { repo } = sandbox
  const idea = 'Let notes have "tags" {name} $(touch x)'
  const { change, id } = await json(sandbox, 'specify', idea)
  expect([change, id]).toEqual(['let-notes-have-tags-name', 'C-001'])
  const proposal = `.cc-spec/changes/${change}/proposal.md`
  expect(repo.read(proposal)).toContain(idea)

  repo.write(proposal, `${repo.read(proposal)}\n- [ ] How many?\n- [ ] Coloured?\n`)
  const written = repo.read(proposal)
  expect((await json(sandbox, 'specify', 'C-001')).files).toMatchObject([{ outcome: 'kept' }])
  expect(repo.read(proposal)).toBe(written)
  expect((await sandbox.run(['clarify', '--answer', '3=x'])).code).toBe(2)
  const { questions } = await json(sandbox, 'clarify', 'c-1', '--answer', '1=Nine')
  expect(questions.map(({ text, answer }) => [text, answer])).toEqual([
    ['Coloured?', null],
    ['How many?', 'Nine'],
  ])

  repo.write('AGENTS.md', 'Use tabs.\n')
  repo.write('.cc-spec/templates/tasks-template.md', '# Tasks: $NAME\n- [ ] T001 No table\n')
  const planned = await json(sandbox, 'plan')
  expect(planned.warnings[0].message).toContain('the built-in one was used')
  expect(repo.read(`.cc-spec/changes/${change}/plan.md`)).toContain('`AGENTS.md`')
  expect((await json(sandbox, 'plan')).files.map(({ outcome }) => outcome)).toEqual([
    'kept',
    'kept',
  ])
  expect(await json(sandbox, 'list')).toMatchObject([
    { id, name: change, stage: 'plan', next: 'finish_plan', tasks: 1 },
  ])
  expect(await json(sandbox, 'goto', 'C-001:01-first')).toMatchObject({
    kind: 'task',
    next: ['apply', change],
  })
  expect((await sandbox.run(['goto', 'C-001', '-x'])).stdout).toContain('Would run 1 of 1 task')

  const chinese = await json(sandbox, 'specify', '给笔记加标签')
  await json(sandbox, 'plan', chinese.id)
  expect(repo.read(planFile(chinese.change))).toContain('🟦 空闲')
})

test('a task that is sent back gets its note, and what was built on it is stale until confirmed', async ({
  sandbox,
}) => {
  const script = `grep -q 'Use nine' "$WAVEDECK_TASK_FILE" && echo nine > limit.txt`
  sandbox.repo.plan([
    { id: '01-A', wave: 0, script },
    { id: '02-B', wave: 1, dependencies: ['01-A'] },
    { id: '03-C', wave: 1 },
  ])
  expect((await sandbox.run(['apply'])).code).toBe(0)

  expect(await json(sandbox, 'clarify', '01-A', '--note', 'Use nine')).toMatchObject({
    stale: ['02-B'],
  })
  expect((await sandbox.run(['archive', '--force'])).code, 'its old ticks are no pass').toBe(1)

  expect((await sandbox.run(['apply'])).code).toBe(0)
  expect(sandbox.repo.mergedFiles()).toContain('limit.txt')
  expect(sandbox.agent.starts('02-B')).toHaveLength(1)
  expect((await json(sandbox, 'archive', '--dry-run')).warnings.join()).toContain(
    '(02-B) built on work that was sent back',
  )

  const client = await Client.open(sandbox)
  await client.call('task.confirm', { task: '02-B' })
  expect((await client.task('02-B')).staleSince).toBeNull()
})

test('archive needs a pass and a yes, flags what is unproved, and retires the id @quick', async ({
  sandbox,
}) => {
  const { repo } = sandbox
  repo.write(
    `${FOLDER}/specs/notes/spec.md`,
    `## ADDED Requirements\n${requirement('Tags', 'hold tags')}\n${requirement('Export', 'be exported')}`,
  )
  repo.plan([{ id: '01-A', wave: 0, items: ['Implement it (verify: `test -f 01-A.txt`)'] }])
  repo.write(
    planFile(),
    repo.read(planFile()).replace('**Checklist**', '**Requirements**: Tags\n\n**Checklist**'),
  )
  expect(await sandbox.run(['archive', '--force'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('does not pass'),
  })

  await sandbox.run(['apply'])
  const unasked = await sandbox.run(['archive'])
  expect(unasked.code).toBe(2)
  expect(unasked.stdout).toContain('+A note SHALL hold tags.')
  expect(unasked.stderr).toMatch(
    /has not landed[^]*No task serves the requirement "Export"[^]*--force/,
  )
  expect(unasked.stderr).not.toContain('"Tags"')
  expect(repo.exists('.cc-spec/specs')).toBe(false)

  repo.git('merge', '--squash', changeBranch())
  repo.commit()
  const archived = await json(sandbox, 'archive', '--force')
  expect(archived.warnings.join()).not.toContain('landed')
  expect(repo.read(`${archived.path}/status.yaml`)).toContain('current_stage: archive')
  expect(await json(sandbox, 'list', 'specs')).toMatchObject([
    { id: 'S-notes', requirements: ['Tags', 'Export'] },
  ])
  expect(await json(sandbox, 'list', 'archive')).toMatchObject([{ id: archived.id, name: CHANGE }])
  expect(await json(sandbox, 'goto', archived.id)).toMatchObject({ kind: 'archive' })
  expect((await json(sandbox, 'specify', CHANGE)).id).toBe('C-002')
})

test('archive drops a scenario only if it is named', async ({ sandbox }) => {
  const { repo } = sandbox
  const spec = '.cc-spec/specs/notes/spec.md'
  const kept = requirement('Tags', 'hold tags')
  const base = `## Requirements\n${kept}#### Scenario: One, two\n- ok\n#### Scenario: Rare\n- ok\n`
  repo.write(spec, base)
  repo.write(`${FOLDER}/specs/notes/spec.md`, `## MODIFIED Requirements\n${kept}`)
  repo.plan([{ id: '01-A', wave: 0, items: ['[x] Implement it'] }])
  const archive = (...names: string[]) =>
    sandbox.run(['archive', '-f', ...names.flatMap((name) => ['--drop-scenario', name])])

  expect(await archive()).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/One, two[^]*Rare/),
  })
  expect(await archive('Rare')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--drop-scenario 'One, two'"),
  })
  expect(repo.read(spec)).toBe(base)
  expect(await archive('Rare', 'One, two')).toMatchObject({ code: 0 })
  expect(repo.read(spec)).not.toContain('Rare')
})

test('a spec that cannot be written leaves every spec as it was', async ({ sandbox }) => {
  const { repo } = sandbox
  for (const name of ['a', 'b'])
    repo.write(
      `${FOLDER}/specs/${name}/spec.md`,
      `## ADDED Requirements\n${requirement('Tags', 'hold tags')}`,
    )
  repo.plan([{ id: '01-A', wave: 0, items: ['[x] Implement it'] }])
  fs.mkdirSync(repo.file('.cc-spec/specs'))
  fs.symlinkSync(sandbox.home, repo.file('.cc-spec/specs/b'))

  expect((await sandbox.run(['archive', '--force'])).code).toBe(2)
  expect([
    repo.exists('.cc-spec/specs/a/spec.md'),
    repo.exists(`${sandbox.home}/spec.md`),
    repo.exists(planFile()),
  ]).toEqual([false, false, true])
})

test('a drafted plan is sent back until it is sound, and writes nothing until it is approved @quick', async ({
  sandbox,
}) => {
  const { repo, root } = sandbox
  const plan = (status, item) =>
    `# Tasks\n\n| Wave | Task-ID | Status |\n|--|--|--|\n| 0 | 01-A | ${status} |\n\n### 01-A - Tags\n\n- [ ] ${item}\n`
  const attempts = [
    '# No table\n',
    plan('completed', 'Implement it'),
    plan('pending', 'Implement it'),
    plan('pending', 'Implement all of it'),
  ]
  attempts.forEach((text, index) => repo.write(`${root}/plan-${index + 1}.md`, text))
  const script = `cp "$WAVEDECK_TASK_FILE" ${root}/brief-$WAVEDECK_ATTEMPT; cd .wavedeck/draft; echo Approach > plan.md; cp ${root}/plan-$WAVEDECK_ATTEMPT.md tasks.md; echo More >> proposal.md; echo x > ../../stray.txt`
  repo.write(
    '.cc-spec/config.yaml',
    JSON.stringify({
      agents: { default: 'sh', custom: { sh: { command: ['sh', '-c', script] } } },
    }),
  )
  repo.write('CLAUDE.md', 'Use tabs.\n')
  await json(sandbox, 'specify', CHANGE)

  const { files } = await json(sandbox, 'plan', '--draft', '--note', 'Keep it small')
  expect(files.map(({ name }) => name).sort()).toEqual(['plan.md', 'proposal.md', 'tasks.md'])
  expect(repo.read(`${root}/brief-1`)).toMatch(/sources\/CLAUDE\.md[^]*Keep it small/)
  expect(repo.read(`${root}/brief-3`)).toContain('no run gave it')
  expect(repo.read(`${root}/brief-4`)).toMatch(/## Feedback[^]*verify/)
  expect([repo.exists(planFile()), repo.exists('stray.txt')]).toEqual([false, false])
  expect(await json(sandbox, 'list')).toMatchObject([{ next: 'review_draft' }])

  repo.write(`${FOLDER}/proposal.md`, `Edited meanwhile\n${repo.read(`${FOLDER}/proposal.md`)}`)
  const approved = await json(sandbox, 'draft', 'approve')
  expect(approved.warnings[0]).toMatchObject({
    file: planFile(),
    message: expect.stringContaining('verify'),
  })
  expect(repo.read(planFile())).toBe(attempts[3])
  expect(repo.read(`${FOLDER}/proposal.md`)).toMatch(/^Edited meanwhile[^]*More\n$/)
  expect(await json(sandbox, 'list')).toMatchObject([{ next: 'apply' }])
})

test('the plan can be edited in mid-run, except for a task under way, and undo keeps what the run wrote', async ({
  sandbox,
}) => {
  sandbox.repo.plan([
    { id: '01-A', wave: 0, script: 'hold' },
    { id: '02-B', wave: 3, dependencies: ['01-A'] },
  ])
  const client = await Client.open(sandbox)
  const edit = (operation) => client.call('plan.edit', { operation })
  await client.run()
  await sandbox.agent.holding('01-A')

  await expect(edit({ op: 'delete_task', task: '01-A' })).rejects.toThrow('under way')
  await edit({
    op: 'add_task',
    id: '03-C',
    name: 'Late',
    wave: 5,
    dependencies: ['02-B'],
    items: ['Implement it'],
  })
  await edit({ op: 'arrange' })
  await edit({ op: 'edit_task', task: '02-B', name: 'Renamed' })
  expect(await client.change()).toMatchObject({
    criticalPath: ['01-A', '02-B', '03-C'],
    tasks: [{ wave: 0 }, { wave: 1 }, { wave: 2 }],
  })
  sandbox.agent.release('01-A')
  await client.reaches('03-C', 'merged')

  await client.call('plan.undo')
  expect(await client.task('02-B')).toMatchObject({ name: 'Build 02-B', status: 'completed' })
})

test('import brings the neighbouring files, and quick-delta finds untracked work without touching the index', async ({
  sandbox,
}) => {
  const { repo } = sandbox
  repo.write(
    'specs/007-tag-picker/tasks.md',
    '# Tasks: Tags\n\n## Phase 1: Setup\n\n- [x] T001 Create it\n\n## Phase 2: Build\n\n- [ ] T002 [P] Draw it\n- [ ] T003 [P] Save it\n',
  )
  repo.write('specs/007-tag-picker/spec.md', '# Tags\n')
  repo.write('specs/007-tag-picker/private.md', 'Mine\n')
  repo.commit()
  const imported = await json(sandbox, 'import', 'specs/007-tag-picker/tasks.md')
  expect(imported).toMatchObject({ change: 'tag-picker', format: 'spec-kit', items: 3 })
  expect(fs.readdirSync(repo.file('.cc-spec/changes/tag-picker')).sort()).toEqual([
    'proposal.md',
    'status.yaml',
    'tasks.md',
  ])
  expect(
    (await sandbox.run(['import', 'specs/007-tag-picker/tasks.md', '--name', 'tag-picker'])).code,
  ).toBe(2)

  repo.write('new | file.txt', 'one\n')
  const index = fs.readFileSync(repo.file('.git/index'))
  const record = await json(sandbox, 'quick-delta', 'Fix: 日期 picker!')
  expect(record).toMatchObject({
    source: 'uncommitted',
    files: [{ path: 'new | file.txt', operation: 'ADDED', added: 1 }],
  })
  expect(record.path).toMatch(/quick-\d{8}-\d{6}-fix-日期-picker\/mini-proposal\.md$/)
  expect(repo.read(record.path)).toContain('| new \\| file.txt | ADDED |')
  expect(fs.readFileSync(repo.file('.git/index'))).toEqual(index)
})

test("cc-spec's flags for locks and scores do what they say", async ({ sandbox }) => {
  const { repo } = sandbox
  const ids = ['01-A', '02-B', '03-C']
  repo.plan(ids.map((id) => ({ id, wave: 1 })))
  for (const id of ids.slice(1)) {
    repo.write(
      `.cc-spec/locks/${id}.lock`,
      JSON.stringify({
        task_id: id,
        agent_id: 'agent-other',
        started_at: new Date().toISOString(),
      }),
    )
  }

  const skipped = await sandbox.run(['apply', '--skip-locked', '--resume', '-t', '60000'])
  expect(skipped).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Locked by agent-other'),
  })
  await sandbox.run(['apply', '--skip-locked', '--force-unlock', '02-B'])
  expect(await sandbox.statuses()).toEqual({
    '01-A': 'completed',
    '02-B': 'completed',
    '03-C': 'pending',
  })
  expect((await sandbox.run(['apply', '--no-lock'])).code).toBe(0)
  expect(repo.exists('.cc-spec/locks/03-C.lock')).toBe(true)
  expect((await sandbox.run(['apply', '-t', '5'])).code).toBe(2)

  const items = [...Array(4).fill('[x] Implement a part'), '[ ] Write the docs']
  repo.plan([{ id: '01-A', wave: 0, items }], { change: 'flat' })
  expect((await sandbox.run(['checklist', 'flat', '--write-report'])).code).toBe(1)
  expect(await json(sandbox, 'checklist', 'flat', '--no-v13')).toMatchObject({ score: 80 })
  expect((await sandbox.run(['archive', 'flat', '--force'])).code).toBe(0)
})

test('odd ideas, names and flags lose nothing and change nothing unasked', async ({ sandbox }) => {
  const { repo } = sandbox
  repo.plan([{ id: '01-A', wave: 0, status: 'completed', items: ['[x] Do it'] }], {
    change: 'a-list',
  })
  expect(await json(sandbox, 'goto', 'a-list:01-A')).toMatchObject({ kind: 'task' })
  for (const args of [
    ['clarify', '01-A', '--draft'],
    ['clarify', '-m', 'x'],
    ['plan', '-m', 'x'],
  ])
    expect((await sandbox.run(args)).code).toBe(2)
  expect(await sandbox.statuses('a-list')).toEqual({ '01-A': 'completed' })
  await json(sandbox, 'archive', '--force')
  expect(await json(sandbox, 'goto', 'a-list')).toMatchObject({ kind: 'archive' })

  expect((await sandbox.run(['specify', ' '])).stderr).toContain('The idea is empty')
  const names = []
  for (const idea of ['C++', 'C++', 'Aux!'])
    names.push((await json(sandbox, 'specify', idea)).change)
  expect(names).toEqual(['c-change', 'c-change-2', 'aux-change'])

  await json(sandbox, 'specify', 'Bookmarks', '--name', CHANGE)
  const proposal = `${FOLDER}/proposal.md`
  expect(repo.read(proposal)).toContain('Bookmarks')
  repo.write(proposal, '## 待澄清问题\n- [ ] 几个？\n')
  expect((await json(sandbox, 'clarify', CHANGE, '-a', '１＝九个')).questions[0].answer).toBe(
    '九个',
  )
})

test('quick-delta works before the first commit and on it, and names a conflict', async ({
  sandbox,
}) => {
  const repo = sandbox.createRepository('new', { empty: true })
  const record = () => sandbox.run(['quick-delta', 'Start', '--json'], { cwd: repo.path })
  const commit = (text) => {
    repo.write('a.txt', text)
    repo.git('add', 'a.txt')
    repo.git('commit', '--message', text)
  }
  const files = [{ path: 'a.txt', operation: 'ADDED', added: 1 }]
  repo.write('a.txt', 'one\n')
  expect(JSON.parse((await record()).stdout)).toMatchObject({ source: 'uncommitted', files })
  commit('one\n')
  expect(JSON.parse((await record()).stdout)).toMatchObject({ source: 'last_commit', files })

  commit('two\n')
  commit('three\n')
  expect(() => repo.git('revert', '--no-edit', 'HEAD~1')).toThrow()
  expect(await record()).toMatchObject({ code: 2, stderr: expect.stringContaining('in conflict') })
})
