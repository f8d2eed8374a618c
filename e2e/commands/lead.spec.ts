import fs from 'node:fs'
import { bash, claudeConfig, heldStep, say, StepModel } from '../support/claude'
import { Client } from '../support/client'
import { CHANGE, expect, test } from '../support/fixtures'
import { fileOp, resultsIn, rolesLinesIn, setRoles } from '../support/lead'

const GLOB = { tool: 'Glob', input: { pattern: '*.md' } }
const writeFile = (path: string, content = 'lead') => ({ op: 'write_file', path, content })

/** The shell agent is the executor, and by default writes `lead.txt`. */
async function startLead(
  sandbox,
  fleet,
  steps,
  { common = {}, script = '', play = undefined } = {},
) {
  const model = new StepModel({ lead: steps })
  await sandbox.scriptModel((request) => play?.(request) ?? model.script(request))
  sandbox.repo.configure(claudeConfig(common).config)
  setRoles(sandbox, { executor: 'shell' })
  return { model, ...(await fleet.spawn('lead', { script })) }
}

test('a lead cannot write or run, nor can its subagent, and is pointed to the way that works @quick', async ({
  sandbox,
  fleet,
}) => {
  const { repo } = sandbox
  repo.write(
    '.claude/agents/writer.md',
    '---\nname: writer\ndescription: Writes\ntools: Write, Bash\n---\nWrite.\n',
  )
  repo.commit()
  const escape = `${sandbox.root}/escaped`
  const attempts = [
    { tool: 'Write', input: { file_path: escape, content: 'x' } },
    bash(`touch ${escape}`),
  ]
  const subagent = {
    tool: 'Agent',
    input: {
      description: 'Write',
      prompt: 'Write it',
      subagent_type: 'general-purpose',
      run_in_background: false,
    },
  }
  const offered = []
  const play = (request) =>
    request.isSubagent
      ? (attempts[offered.push(request.tools) - 1] ?? say('I could not.'))
      : undefined
  const steps = [
    ...attempts,
    subagent,
    { ...subagent, input: { ...subagent.input, isolation: 'worktree' } },
  ]
  const { model } = await startLead(sandbox, fleet, steps, {
    common: { allow: ['Bash', 'Write'] },
    play,
  })

  expect(await fleet.reaches('lead', 'gate_failed')).toMatchObject({
    reason: expect.stringContaining('it changed nothing'),
    agent: 'claude',
    delegatesTo: 'shell',
  })
  expect([fs.existsSync(escape), offered.length]).toEqual([false, 3])
  for (const tools of [model.last('lead').tools, offered[0]])
    expect(tools.filter((tool) => /^(Write|Edit|Bash)$/.test(tool))).toEqual([])
  expect(resultsIn(model.last('lead')).at(-1)).toContain('with the tool mcp__wavedeck__file_op')
  expect(model.last('lead').system).toContain('You are the lead')
  expect(repo.git('status', '--porcelain', '--', 'CLAUDE.md', '.claude')).toBe('')
})

test('file_op reports what Git and our own commands saw, and refuses paths that leave the worktree @quick', async ({
  sandbox,
  fleet,
}) => {
  const { repo, root } = sandbox
  fs.symlinkSync(root, repo.file('out'))
  fs.symlinkSync(`${root}/not-yet`, repo.file('dangling'))
  repo.commit()
  const outside = ['../x', `${root}/x`, 'out/x', 'dangling', '.git'].map((path) => writeFile(path))
  const patch = '*** Begin Patch\n*** Add File: out/y\n+y\n*** End Patch'
  const steps = [
    fileOp(
      [
        writeFile('lead.txt'),
        { op: 'run', cmd: 'cat lead.txt' },
        { op: 'read_file', path: 'README.md' },
      ],
      {
        constraints: { executor: 'claude' },
        report: { commandOutputs: 'always' },
      },
    ),
    fileOp([writeFile('claimed.txt'), { op: 'run', cmd: 'cat claimed.txt' }]),
    fileOp([{ op: 'run', cmd: 'cat missing' }]),
    fileOp([...outside, { op: 'apply_patch', patch }, { op: 'run', cmd: 'cat x', cwd: 'out' }]),
    fileOp([{ op: 'autoflow_state_finalize' }]),
  ]
  const { model, branch } = await startLead(sandbox, fleet, steps, {
    common: { allow: ['Bash(cat *)'] },
    script: 'echo "I wrote it all"',
  })
  await fleet.reaches('lead', 'passed')

  const [done, claimed, failed, refused, unknown] = resultsIn(model.last('lead'))
  expect(done).toMatchObject({
    proto: 'autoflow.fileops.v1',
    id: 'R1',
    status: 'ok',
    executor: 'shell',
    changedFiles: ['lead.txt'],
    proof: {
      commands: [{ cmd: 'cat lead.txt', exitCode: 0, stdout: expect.stringContaining('lead') }],
    },
    data: { files: { 'README.md': repo.read('README.md') } },
  })
  expect(claimed).toMatchObject({
    status: 'fail',
    fail: { reason: 'claimed.txt was not written.' },
    changedFiles: [],
    ops: [{ status: 'fail' }, { status: 'skipped' }],
  })
  expect(failed).toMatchObject({
    status: 'fail',
    proof: { commands: [{ exitCode: 1, stdout: expect.stringContaining('missing') }] },
  })
  expect(refused.errors.map(({ error }) => error.endsWith('is outside the worktree.'))).toEqual(
    Array(7).fill(true),
  )
  expect(unknown).toMatchObject({
    status: 'validation_error',
    errors: [{ error: expect.stringContaining('draft_plan') }],
  })
  expect(sandbox.agent.starts('lead')).toHaveLength(3)
  expect(repo.git('show', `${branch}:lead.txt`)).toBe('lead')
})

test('a delegated command needs the approval that a direct one would, and the executor has a tab', async ({
  sandbox,
  fleet,
}) => {
  sandbox.repo.write(
    '.claude/settings.local.json',
    JSON.stringify({ permissions: { deny: ['Bash(rm:*)'] } }),
  )
  const run = (cmd) => fileOp([{ op: 'run', cmd }])
  const steps = [
    run('touch refused'),
    run('touch allowed'),
    run('true && rm README.md'),
    fileOp([writeFile('lead.txt')]),
  ]
  const { model, files } = await startLead(sandbox, fleet, steps, {
    script: 'echo "Executing now"; hold',
  })

  await fleet.reaches('lead', 'permission')
  await fleet.run('answer', 'lead', '--deny', 'Not that one')
  await expect.poll(() => fleet.run('inbox')).toContain('touch allowed')
  await fleet.run('answer', 'lead', '--allow')
  expect((await fleet.reaches('lead', 'delegating')).reason).toBe(
    'shell is working for it: Do the step',
  )
  await sandbox.agent.holding('lead')
  const client = await Client.open(sandbox, { change: '@lead' })
  const { project } = await client.call('project.get')
  await client.seesIn(project.terminals.find(({ kind }) => kind === 'executor').id, 'Executing now')
  await client.sees('lead', 'shell is working for it')
  sandbox.agent.release('lead')

  await fleet.reaches('lead', 'passed')
  expect(['refused', 'allowed', 'README.md'].map((name) => files.exists(name))).toEqual([
    false,
    true,
    true,
  ])
  expect(resultsIn(model.last('lead')).map(({ status, fail }) => fail?.reason ?? status)).toEqual([
    'The user said no. Not that one',
    'ok',
    expect.stringContaining('rules do not allow'),
    'ok',
  ])
})

test('the roles line comes with the first tool call, and again only after a change or a cleared context', async ({
  sandbox,
  fleet,
}) => {
  const third = heldStep(GLOB)
  const steps = [GLOB, GLOB, third.step, GLOB, say('Which file?'), say('Shown. Which file?')]
  let cleared
  const play = (request) => {
    if (!request.history.includes('Start afresh')) return undefined
    cleared = request
    return request.history.includes('"Glob"') ? say('Fresh.') : GLOB
  }
  const { model } = await startLead(sandbox, fleet, steps, { play })
  await third.reached
  sandbox.repo.write('.autoflow/roles.json', '{ not json')
  third.release()
  await fleet.reaches('lead', 'question')

  expect(model.of('lead').map(({ history }) => rolesLinesIn(history))).toEqual([0, 1, 1, 2, 2])
  const lines = JSON.stringify(model.last('lead').messages)
    .replaceAll('\\"', '"')
    .match(/(?<=\[CCA_ROLES_V1\] )\{.*?\}(?=\\n|"\}|"[,\]])/g)
  expect(lines[0]).toMatch(/^\{"proto":"cca.roles.v1","source":"project:.*"executor":"shell"/)
  expect(lines[1]).toMatch(/"source":"default".*"executor":"claude".*not valid JSON/)

  const client = await Client.open(sandbox, { change: '@lead' })
  const submit = (text) => client.type('lead', `\x1b[200~${text}\x1b[201~\r`)
  await submit('/roles set reviewer=gemini')
  await client.sees('lead', 'Shown.')
  expect((await fleet.json('roles', 'show')).roles.reviewer).toBe('gemini')
  expect(rolesLinesIn(model.last('lead').history)).toBe(3)

  await submit('/clear')
  await expect.poll(() => client.screen('lead')).not.toContain('Shown.')
  await submit('Start afresh')
  await client.sees('lead', 'Fresh.')
  expect(rolesLinesIn(cleared.history)).toBe(1)
})

test("review joins the lead's verdict to the reviewer's, and /tr runs the plan's next task", async ({
  sandbox,
  fleet,
}) => {
  sandbox.repo.plan([
    { id: '01-A', wave: 1 },
    { id: '02-B', wave: 2 },
  ])
  const verdicts = [
    { allow_stop: false, feedback: 'Name it better.' },
    { allow_stop: true, feedback: 'Good.' },
  ]
  const dossiers = []
  const play = (request) => {
    if (!request.tools.includes('StructuredOutput')) return undefined
    const verdict = verdicts[dossiers.push(request.history) - 1]
    return verdict ? { tool: 'StructuredOutput', input: verdict } : say('I have no opinion.')
  }
  const review = {
    tool: 'mcp__wavedeck__review',
    input: { mode: 'step', target: 'A file', assessment: { verdict: 'PASS' } },
  }
  const next = { tool: 'mcp__wavedeck__run_next_step', input: {} }
  const steps = [
    fileOp([writeFile('lead.txt')]),
    review,
    review,
    review,
    next,
    say('Shall I go on?'),
    say('Reviewed. Which task?'),
    next,
  ]
  const { model } = await startLead(sandbox, fleet, steps, { play })
  await fleet.reaches('lead', 'question')

  const results = resultsIn(model.last('lead'))
  expect(results.slice(1, 4).map(({ verdict }) => verdict)).toEqual(['FIX', 'PASS', 'BLOCKED'])
  expect(results[1].finalDecision.reason).toBe('Name it better.')
  expect(dossiers[0]).toContain('+lead')
  expect(results[4]).toContain('not approved')

  const client = await Client.open(sandbox, { change: '@lead' })
  await client.call('consent.grant', {
    items: await client.call('consent.list', { change: CHANGE }),
  })
  await client.type('lead', '\x1b[200~/review task\x1b[201~\r')
  await client.sees('lead', 'Reviewed. Which task?')
  expect(model.last('lead').history).toContain('`mcp__wavedeck__review` with that assessment')
  await expect.poll(async () => (await client.task('lead')).reason.text).toContain('Which task?')
  await client.type('lead', '\x1b[200~/tr add-tags\x1b[201~\r')
  await fleet.reaches('lead', 'passed')
  expect(model.last('lead').history).toContain('mcp__wavedeck__run_next_step` once')
  expect(resultsIn(model.last('lead')).at(-1)).toMatchObject({
    task: '01-A',
    state: 'finished',
    plan: '1 of 2 tasks are merged.',
  })
})

test("free instructions give the executor no right to an agent's settings", async ({
  sandbox,
  fleet,
}) => {
  const script = 'mkdir .claude; echo {} > .claude/settings.json; echo changed > README.md'
  const steps = [fileOp([{ op: 'implement', instructions: 'Add a hook' }])]
  const { model, files } = await startLead(sandbox, fleet, steps, { script })

  expect((await fleet.reaches('lead', 'permission')).reason).toContain('.claude/settings.json')
  await fleet.run('answer', 'lead', '--deny', 'No hooks')
  await fleet.reaches('lead', 'passed')
  expect(resultsIn(model.last('lead'))[0]).toMatchObject({
    status: 'fail',
    fail: { reason: expect.stringContaining('put back: .claude/settings.json') },
  })
  expect([files.exists('.claude/settings.json'), files.read('README.md')]).toEqual([
    false,
    'changed\n',
  ])
})

test('a patch counts only if its files hold what it makes of them', async ({ sandbox, fleet }) => {
  sandbox.repo.write('a.txt', 'one\ntwo\n')
  sandbox.repo.commit()
  const patch = (from, to) =>
    fileOp([
      { op: 'apply_patch', patch: `--- a/a.txt\n+++ b/a.txt\n@@ -2 +2 @@\n-${from}\n+${to}\n` },
    ])
  const steps = [patch('absent', 'x'), patch('two', 'three'), patch('three', 'four')]
  // It gets the first patch that fits right, and then only touches the file.
  const script =
    "if grep -q two a.txt; then printf 'one\\nthree\\n' > a.txt; else echo more >> a.txt; fi"
  const { model } = await startLead(sandbox, fleet, steps, { script })
  await fleet.reaches('lead', 'passed')
  expect(resultsIn(model.last('lead'))).toMatchObject([
    { status: 'fail', fail: { reason: expect.stringContaining('does not fit a.txt') } },
    { status: 'ok' },
    { status: 'fail', fail: { reason: 'a.txt does not hold what was asked for.' } },
  ])
})

test("an executor's edits to ignored files are reported, and put back if they are refused", async ({
  sandbox,
  fleet,
}) => {
  const { repo } = sandbox
  repo.write('.gitignore', '.claude/\nnotes/\n__pycache__/\n')
  repo.commit()
  repo.write('.claude/settings.local.json', '{}\n')
  const script =
    'mkdir -p notes __pycache__; echo a > notes/a.md; touch __pycache__/x; echo a > a.txt; echo [] > .claude/settings.local.json'
  const steps = [fileOp([{ op: 'implement', instructions: 'Take notes' }])]
  const { model, files } = await startLead(sandbox, fleet, steps, { script })

  expect((await fleet.reaches('lead', 'permission')).reason).toContain('settings.local.json')
  await fleet.run('answer', 'lead', '--deny', 'Not my settings')
  await fleet.reaches('lead', 'passed')
  expect(resultsIn(model.last('lead'))[0]).toMatchObject({
    status: 'fail',
    fail: { reason: expect.stringContaining('put back: .claude/settings.local.json') },
    changedFiles: expect.arrayContaining(['a.txt', 'notes/a.md']),
  })
  expect(files.read('.claude/settings.local.json')).toBe('{}\n')
})
