import { Client } from '../support/client'
import { CHANGE, changeBranch, expect, planFile, planText, test } from '../support/fixtures'
import { setRoles } from '../support/lead'

/** Several custom agents that are all the shell agent, and tell a task's script which one they are. */
function agents(sandbox, ...names: string[]) {
  const custom = names.map((name) => [
    name,
    { command: ['env', `WHO=${name}`, ...sandbox.agent.command] },
  ])
  return { config: { agents: { default: names[0], custom: Object.fromEntries(custom) } } }
}

const SIGN =
  'echo "$WHO" >> "$WAVEDECK_TASK_ID.by"; cp "$WAVEDECK_TASK_FILE" "$WAVEDECK_TASK_ID.brief"'

test('the executor runs tasks, a task may name its own agent, and the documenter mends documentation', async ({
  sandbox,
  fleet,
}) => {
  const { repo } = sandbox
  const items = ['Implement it', 'Document it in the README']
  const tasks = [
    { id: '01-USUAL', wave: 1, script: SIGN },
    { id: '02-OWN', wave: 1, script: SIGN },
    {
      id: '03-DOCS',
      wave: 1,
      items,
      script: `${SIGN}; [ $WHO = writer ] || { tick Implement; exit 0; }`,
    },
    { id: '04-CODE', wave: 1, items, script: `${SIGN}; [ $WAVEDECK_ATTEMPT = 2 ] || exit 0` },
  ]
  repo.plan(tasks, agents(sandbox, 'usual', 'builder', 'special', 'writer'))
  const naming = (text, id, name) =>
    text.replace(`Build ${id}\n`, `Build ${id}\n\n**Agent**: ${name}\n`)
  repo.write(
    planFile(),
    naming(naming(repo.read(planFile()), '02-OWN', 'Special'), '01-USUAL', 'backend-dev'),
  )
  setRoles(sandbox, { executor: 'builder', documenter: 'writer' })

  const { code, stderr } = await sandbox.run(['apply', CHANGE])
  expect([code, stderr]).toEqual([0, expect.stringContaining('names the agent "backend-dev"')])
  expect(tasks.map(({ id }) => repo.merged(`${id}.by`))).toEqual([
    'builder',
    'special',
    'builder\nwriter',
    'builder\nbuilder',
  ])
  expect(repo.merged('03-DOCS.brief')).toMatch(
    /Document it in the README[^]*taking this task over from another agent, builder/,
  )
  expect((await fleet.status(`${CHANGE}/03-DOCS`)).agent).toBe('writer')
})

test('a task is handed over in mid-run, with its worktree and a summary, and never to an agent that is missing @quick', async ({
  sandbox,
  fleet,
}) => {
  const script = `${SIGN}; [ $WHO = second ] || { echo half > half.txt; hold; }`
  sandbox.repo.plan(
    [
      { id: '01-A', wave: 1, script },
      { id: '02-B', wave: 2 },
    ],
    agents(sandbox, 'first', 'second'),
  )
  const apply = sandbox.start(['apply', CHANGE])
  await sandbox.agent.holding('01-A')

  expect(await sandbox.run(['handover', '01-A', 'codex'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('npm install -g @openai/codex'),
  })
  expect((await fleet.status(`${CHANGE}/01-A`)).state).toBe('running')
  await fleet.run('handover', '01-A', 'second', '-m', 'Mind the edge case')

  expect((await apply.finished).code).toBe(0)
  expect([sandbox.repo.merged('01-A.by'), sandbox.repo.merged('half.txt')]).toEqual([
    'first\nsecond',
    'half',
  ])
  expect(sandbox.repo.merged('01-A.brief')).toMatch(
    /another agent, first[^]*added half.txt \+1 -0[^]*Mind the edge case/,
  )
})

test('a hand-over that is refused leaves no note behind', async ({ sandbox, fleet }) => {
  const { repo } = sandbox
  const script = `${SIGN}; [ $WHO = second ] || exit 1`
  repo.plan([{ id: '01-A', wave: 1, script }], agents(sandbox, 'first', 'second'))
  await sandbox.run(['apply', CHANGE])

  repo.git('switch', '--quiet', changeBranch())
  const refused = await sandbox.run(['handover', '01-A', 'second', '-m', 'Start over'])
  expect(refused.stderr).toContain('is checked out')
  repo.git('switch', '--quiet', 'main')
  await fleet.run('handover', '01-A', 'second', '-m', 'Keep what is there')

  await fleet.reaches(`${CHANGE}/01-A`, 'merged')
  expect(repo.merged('01-A.brief')).toContain('Keep what is there')
  expect(repo.merged('01-A.brief')).not.toContain('Start over')
})

test("a repository's roles file cannot make the window start another agent unasked", async ({
  sandbox,
}) => {
  sandbox.repo.plan([{ id: '01-A', wave: 1 }], agents(sandbox, 'first', 'second'))
  const client = await Client.open(sandbox)
  await client.approve()
  await client.call('roles.set', { scope: 'project', roles: { executor: 'second' } })

  expect((await client.call('project.get')).project.roles).toMatchObject({
    source: expect.stringMatching(/^project:/),
    roles: { executor: 'second' },
  })
  await expect(client.call('run.start')).rejects.toThrow('consent_required')
})

test('each designer drafts a plan apart, and the drafts are merged into one for approval', async ({
  sandbox,
  fleet,
}) => {
  const { repo, root } = sandbox
  const designer = `cd .wavedeck
    if [ -d candidates ]; then id=$(cat candidates/*/tasks.md | grep -o '^### 01-[A-Z]*' | cut -c8- | tr -d '\\n')
    else
      [ $WHO = ONE ] || [ -e ${root}/mended ] || exit 3
      id=$WHO; grep -rl ONE-plan .. >> ${root}/seen-by-$WHO
    fi
    [ $WAVEDECK_ATTEMPT != 1 ] || echo $WHO >> ${root}/starts
    echo "# $id-plan" > draft/plan.md
    sed "s/01-X/01-$id/g" ${root}/tasks.md > draft/tasks.md`
  repo.write('../tasks.md', planText('tags', [{ id: '01-X', wave: 1 }]))
  const custom = Object.fromEntries(
    ['ONE', 'TWO'].map((name) => [name, { command: ['env', `WHO=${name}`, 'sh', '-c', designer] }]),
  )
  repo.configure({ agents: { default: 'ONE', custom } })
  setRoles(sandbox, { designer: ['ONE', 'TWO'] })
  await fleet.run('specify', 'tags')

  const failed = await sandbox.run(['plan', 'tags', '--draft'])
  expect([failed.code, failed.stdout + failed.stderr]).toEqual([
    1,
    expect.stringContaining('TWO could not draft its plan'),
  ])
  repo.write('../mended', '')
  await fleet.run('plan', 'tags', '--draft')
  expect([repo.read('../starts'), repo.read('../seen-by-TWO')]).toEqual(['ONE\nTWO\nONE\n', ''])
  expect(repo.exists(planFile('tags'))).toBe(false)

  await fleet.run('draft', 'approve', 'tags')
  expect(await sandbox.statuses('tags')).toEqual({ '01-ONETWO': 'pending' })
  expect(repo.git('worktree', 'list').split('\n')).toHaveLength(1)
})
