import fs from 'node:fs'
import { bash, say } from '../support/claude'
import { Client } from '../support/client'
import { CHANGE, expect, planFile, test } from '../support/fixtures'

const FOLDER = `.cc-spec/changes/${CHANGE}`
const PROPOSAL = `${FOLDER}/proposal.md`
const DELTA =
  '## ADDED Requirements\n### Requirement: 标签\n笔记 SHALL 有标签。\n#### Scenario: 保存\n- 标签还在\n'

/** The script runs in the draft's folder. */
function draftWith({ repo }, script) {
  const command = ['sh', '-c', `cd .wavedeck/draft; ${script}`]
  repo.configure({ agents: { default: 'sh', custom: { sh: { command } } } })
}

async function succeeds(sandbox, ...args) {
  const { code, stdout, stderr } = await sandbox.run(args)
  expect(code, stderr).toBe(0)
  return stdout
}

test('a plan in YAML is drafted on, with its finished tasks and its later edits kept', async ({
  sandbox,
}) => {
  const { repo } = sandbox
  const yaml = (name) =>
    `version: "1.6"\ntasks:\n  01-A: {wave: 0, name: ${name}, status: completed, checklist: ["- [x] Save"]}\n  02-B: {wave: 1, name: Show, checklist: [Draw]}\n`
  repo.write(`${FOLDER}/tasks.yaml`, yaml('Store'))
  expect(await succeeds(sandbox, 'plan')).toMatch(/Kept .*tasks\.yaml/)
  draftWith(sandbox, `perl -pi -e 's/Draw/Paint/' tasks.md`)
  await succeeds(sandbox, 'plan', '--draft')

  repo.write(`${FOLDER}/tasks.yaml`, yaml('Keep'))
  await succeeds(sandbox, 'draft', 'approve')
  expect(repo.read(planFile())).toMatch(/01-A - Keep[^]*Paint/)
  expect(await sandbox.statuses()).toEqual({ '01-A': 'completed', '02-B': 'pending' })
  expect(repo.git('worktree', 'list').split('\n')).toHaveLength(1)
})

test('a draft is written whole or not at all, in the encoding of each file, and deletes no delta', async ({
  sandbox,
}) => {
  const { repo } = sandbox
  const titleInGbk = Buffer.from('2320b8f8b1cabcc7bcd3b1eac7a90d0a', 'hex')
  const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le')
  repo.plan([{ id: '01-A', wave: 0, items: ['[x] Implement it'] }])
  repo.write(PROPOSAL, utf16('# 给笔记加标签\r\n'))
  repo.write(`${FOLDER}/specs/notes/spec.md`, utf16(DELTA))
  repo.write('.cc-spec/specs/notes/spec.md', utf16('# 笔记规格\r\n\r\n## Requirements\r\n'))

  draftWith(sandbox, 'echo 方案 > plan.md; echo 🎉 >> proposal.md; rm -rf specs')
  expect(await sandbox.run(['plan', '--draft'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('a draft cannot delete a file'),
  })
  await succeeds(sandbox, 'draft', 'discard')
  expect((await sandbox.run(['draft', 'discard'])).stderr).toContain('has no draft')

  draftWith(sandbox, 'echo 方案 > plan.md; echo 🎉 >> proposal.md')
  await succeeds(sandbox, 'plan', '--draft')
  repo.write(PROPOSAL, titleInGbk)
  expect((await sandbox.run(['draft', 'approve'])).stderr).toContain('save it as UTF-8')
  expect(repo.exists(`${FOLDER}/plan.md`)).toBe(false)
  repo.write(PROPOSAL, utf16('# 给笔记加标签\r\n'))

  draftWith(sandbox, `printf '# 给笔记加标签\\n最多九个\\n' > proposal.md`)
  await succeeds(sandbox, 'plan', '--draft', '--note', 'No emoji')
  await succeeds(sandbox, 'draft', 'approve')
  expect(fs.readFileSync(repo.file(PROPOSAL))).toEqual(utf16('# 给笔记加标签\r\n最多九个\r\n'))
  await succeeds(sandbox, 'archive', '--force')
  const spec = fs.readFileSync(repo.file('.cc-spec/specs/notes/spec.md'), 'utf16le')
  expect(spec).toContain('### Requirement: 标签\r\n笔记 SHALL 有标签。\r\n')
})

test('a draft outlives Ctrl+C and the death of its engine', async ({ sandbox }) => {
  const { repo, root } = sandbox
  for (const [index, end] of ['interrupt', 'kill'].entries()) {
    draftWith(
      sandbox,
      `echo ${end} >> proposal.md; touch ${root}/at-${index}; exec tail -f /dev/null`,
    )
    const command = sandbox.start(['specify', CHANGE, '--draft'])
    await expect.poll(() => repo.exists(`${root}/at-${index}`)).toBe(true)
    if (end === 'interrupt') command.kill('SIGINT')
    else process.kill(sandbox.enginePid(), 'SIGKILL')
    expect((await command.finished).code).toBe(end === 'interrupt' ? 130 : 1)
  }
  expect(repo.read(PROPOSAL)).not.toContain('interrupt')

  draftWith(sandbox, 'echo done >> proposal.md')
  await succeeds(sandbox, 'specify', CHANGE, '--draft')
  await succeeds(sandbox, 'draft', 'approve')
  expect(repo.read(PROPOSAL)).toMatch(/interrupt\nkill\ndone\n$/)
})

test('Claude Code drafts a proposal, revises it from a note, and clarifies it in a dialog', async ({
  sandbox,
}) => {
  const { repo } = sandbox
  const append = (text) => bash(`printf -- '${text}' >> .wavedeck/draft/proposal.md`)
  const options = ['Five', 'Nine'].map((label) => ({ label, description: label }))
  const questions = [{ question: 'How many?', header: 'Limit', multiSelect: false, options }]
  const steps = [
    append('- [ ] How many?\\n'),
    say('Drafted.'),
    append('- [ ] Coloured?\\n'),
    say('Revised.'),
    { tool: 'AskUserQuestion', input: { questions } },
    append('\\n## Clarifications\\n- **Q:** How many?\\n  **A:** Nine\\n'),
    say('Recorded.'),
  ]
  const requests = []
  await sandbox.scriptModel((request) => steps[requests.push(request) - 1] ?? say('Done.'))
  repo.configure({ agents: { default: 'claude' }, subagent: { common: { allow: ['Bash'] } } })

  expect(await succeeds(sandbox, 'specify', CHANGE, '--draft')).toContain('+- [ ] How many?')
  await succeeds(sandbox, 'specify', CHANGE, '--draft', '--note', 'Ask about colour')
  expect(requests[2].history).toContain('Ask about colour')
  await succeeds(sandbox, 'draft', 'approve')

  const client = await Client.open(sandbox)
  const clarifying = sandbox.start(['clarify', '--draft'])
  await clarifying.printed('Asks: How many?')
  const { project } = await client.call('project.get')
  const terminal = project.terminals.find(({ kind }) => kind === 'draft').id
  await client.seesIn(terminal, '2. Nine')
  await client.call('terminal.input', { terminal, data: '2' })
  expect((await clarifying.finished).code).toBe(0)
  await succeeds(sandbox, 'draft', 'approve')
  expect(await succeeds(sandbox, 'clarify')).toMatch(/1\. Coloured\?\n✓ 1\. How many\? → Nine/)
})
