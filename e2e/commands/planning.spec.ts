import fs from 'node:fs'
import path from 'node:path'
import { bash, FINISH, promptsOf, say } from '../support/claude'
import { expect, test } from '../support/fixtures'
import { A, APPROVE, paste, refuse, runSupervised } from './supervised'

const FILES = ['task_plan.md', 'findings.md', 'progress.md']
const REMINDER = 'From your plan in task_plan.md'
const count = (text: string, part: string) => text.split(part).length - 1

test('planning init overwrites nothing, and planning status reads the plan', async ({
  sandbox,
}) => {
  const { repo } = sandbox
  const planning = async (...args) =>
    JSON.parse((await sandbox.run(['planning', ...args, '--json'])).stdout)
  const missing = await sandbox.run(['planning', 'status'])
  expect(missing).toMatchObject({ code: 2, stderr: expect.stringContaining('planning init') })

  repo.write('findings.md', 'Mine')
  expect((await planning('init')).created).toEqual(['task_plan.md', 'progress.md'])
  expect(await planning('status')).toMatchObject({ goal: null, phases: 3, complete: 0 })

  const edited = repo.read('task_plan.md').replace(':** in_progress', ':** complete')
  repo.write('task_plan.md', `\uFEFF${edited}| Disk full | 1 | |\n`.replaceAll('\n', '\r\n'))
  expect((await planning('init')).created).toEqual([])
  expect(await planning('status', 'task_plan.md')).toMatchObject({
    complete: 1,
    unresolvedErrors: 1,
  })
  expect(repo.read('findings.md')).toBe('Mine')
})

test('require_complete refuses with no model call, and our files never merge @quick', async ({
  sandbox,
}) => {
  const { repo } = sandbox
  const script = `
    case $WAVEDECK_ATTEMPT in
      1) cp task_plan.md "$HOME/plan"; echo Chose SQLite >> findings.md ;;
      2) echo '# Plan' > task_plan.md ;;
      3) sed -E 's/(Status:..) .*/\\1 complete/' "$HOME/plan" > task_plan.md ;;
      4) cp "$WAVEDECK_TASK_FILE" brief.md ;;
    esac`
  const { client, reviews } = await runSupervised(sandbox, {
    tasks: [{ id: A, wave: 1, name: 'Keep tags', script }],
    reviewer: [refuse('Use SQLite, as decided.', { plan_updates: ['Reopen phase 2'] }), APPROVE],
    supervisor: { planning: { auto_init: true, require_complete: true } },
  })
  const { supervisor, planning } = await client.reaches(A, 'merged')

  expect(supervisor.reviews).toMatchObject([
    { by: 'planning', feedback: expect.stringContaining('is pending') },
    { by: 'planning', feedback: expect.stringContaining('no phases') },
    { by: 'model', verdict: 'refused' },
    { by: 'model', verdict: 'approved' },
  ])
  expect(reviews).toHaveLength(2)
  expect(promptsOf(reviews[0])).toMatch(/Goal: Keep tags[^]*Chose SQLite/)
  expect(repo.merged('brief.md')).toContain('Reopen phase 2')
  expect(planning.goal).toBe('Keep tags')

  expect(repo.git('log', '--all', '--format=%h', '--', ...FILES)).toBe('')
  const projects = path.join(sandbox.wavedeckHome, 'projects')
  const kept = path.join(projects, fs.readdirSync(projects)[0], 'tasks/add-tags', A, 'planning')
  expect(fs.readdirSync(kept).sort()).toEqual(FILES.toSorted())
  expect(repo.read(path.join(kept, 'findings.md'))).toContain('Chose SQLite')
})

test('the goal reaches the model once, and again after /compact', async ({ sandbox }) => {
  const write = (name: string) => ({ tool: 'Write', input: { file_path: name, content: 'code' } })
  const { client, model } = await runSupervised(sandbox, {
    agent: [bash('true'), write('a.js'), write('b.js'), say('Which colour?')],
    tasks: [{ id: A, wave: 1, name: 'Keep tags' }],
    supervisor: { enabled: false, planning: { auto_init: true } },
  })
  await client.reaches(A, 'question')
  const { history } = model.last(A)
  expect(history).toMatch(/Goal: Keep tags\\nCurrent phase: .*Understand/)
  expect([count(history, REMINDER), count(history, 'If that edit finishes')]).toEqual([1, 1])
  expect(model.of(A)[1].history).not.toContain('If that edit finishes')

  await client.type(A, paste('/compact'))
  await client.sees(A, 'Compacted')
  await client.type(A, paste('Make it green'))
  const afterwards = () => model.requests.find(({ history }) => history.includes('Make it green'))
  await expect.poll(afterwards).toBeDefined()
  expect(afterwards().history).not.toContain('If that edit finishes')
  expect(count(afterwards().history, REMINDER)).toBe(1)
})

test('/planning in the terminal creates files that stay out of the merge', async ({ sandbox }) => {
  const { client, model } = await runSupervised(sandbox, {
    agent: [say('How shall I keep notes?'), FINISH],
    supervisor: { enabled: false },
  })
  expect((await client.reaches(A, 'question')).planning).toBeNull()
  await client.type(A, paste('/planning'))

  const { planning } = await client.reaches(A, 'merged')
  expect(planning.phases).toHaveLength(3)
  expect(promptsOf(model.last(A))).toContain('Keep your working memory')
  expect(sandbox.repo.mergedFiles().filter((file) => !file.startsWith('.cc-spec/'))).toEqual([
    `${A}.txt`,
    'README.md',
  ])
})
