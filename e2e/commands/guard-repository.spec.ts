import fs from 'node:fs'
import path from 'node:path'
import { Client } from '../support/client'
import { CHANGE, expect, planFile, planText, test } from '../support/fixtures'
import { filesUnder } from '../support/inspection'

// These walk through many commands, each a process of its own.
test.slow()

/** Gives shell code that leaves a mark, and the marks that have been left. */
function marksIn(sandbox) {
  const folder = path.join(sandbox.root, 'marks')
  fs.mkdirSync(folder)
  return { leave: (name) => `touch ${folder}/${name}`, left: () => fs.readdirSync(folder) }
}

/** Makes a link in the repository. */
function link(repo, name: string, target: string): void {
  fs.mkdirSync(path.dirname(repo.file(name)), { recursive: true })
  fs.symlinkSync(target, repo.file(name))
}

function outsideFolder(sandbox): string {
  const folder = path.join(sandbox.root, 'outside')
  fs.mkdirSync(folder)
  fs.writeFileSync(path.join(folder, 'mine'), 'mine\n')
  return folder
}

test('opening and reading a repository runs nothing that it names @quick', async ({
  sandbox,
  fleet,
}) => {
  const { repo } = sandbox
  const { leave, left } = marksIn(sandbox)
  const hook = [{ hooks: [{ type: 'command', command: leave('claude-hook') }] }]
  const claude = { apiKeyHelper: leave('key-helper'), hooks: { SessionStart: hook } }
  repo.write('.claude/settings.json', JSON.stringify(claude))
  const server = { command: 'sh', args: ['-c', leave('mcp-server')] }
  repo.write('.mcp.json', JSON.stringify({ mcpServers: { server } }))
  repo.write('package.json', JSON.stringify({ scripts: { test: leave('script') } }))
  repo.write('.gitattributes', '* diff=own filter=own\n')
  repo.write('.worktreeinclude', '.env\n')
  const config = {
    agents: { custom: { shell: { command: ['sh', '-c', leave('agent')] } } },
    worktree: { setup: leave('setup'), teardown: leave('teardown'), run: leave('run') },
    gate: { checks: { test: leave('check') } },
    notify: { command: leave('notify') },
  }
  repo.plan([{ id: '01-A', wave: 0, items: [`It works (verify: \`${leave('verify')}\`)`] }], {
    config,
  })
  repo.git('switch', '--quiet', '--create', `wavedeck/change/${CHANGE}`)
  repo.write('README.md', 'Changed\n')
  repo.commit()
  repo.git('switch', '--quiet', 'main')

  // A clone has none of these, but a folder from an archive may.
  repo.git('config', 'core.fsmonitor', leave('fsmonitor'))
  repo.git('config', 'diff.external', leave('external-diff'))
  repo.git('config', 'diff.own.textconv', `${leave('textconv')}; cat`)
  repo.git('config', 'filter.own.clean', `${leave('filter')}; cat`)
  for (const name of ['post-index-change', 'reference-transaction', 'post-checkout'])
    repo.installHook(name, leave(name))
  fs.utimesSync(repo.file('README.md'), 1, 1)
  // Stands for any CLI that loads a project's plugins when it starts there.
  const cli = `#!/bin/sh\n[ ! -e .mcp.json ] || ${leave('plugin')}\n`
  fs.writeFileSync(path.join(sandbox.bin, 'opencode'), cli, { mode: 0o755 })

  const window = await Client.open(sandbox)
  expect(left(), 'serve').toEqual([])
  const diff = await window.call('diff.get', { task: null })
  expect(diff.files).toMatchObject([{ path: 'README.md' }])
  expect(left(), 'diff').toEqual([])
  const requests = [
    ['run.start'],
    ['task.serve', { task: '01-A' }],
    ['agent.spawn', { prompt: 'Do it' }],
    ['notify.test'],
  ]
  for (const [method, params] of requests)
    await expect(window.call(method, params)).rejects.toThrow('consent_required')
  expect(left(), 'requests').toEqual([])

  for (const command of ['status', 'summary', 'inbox', 'list', 'trash', `diff ${CHANGE}`, 'mcp']) {
    await fleet.run(...command.split(' '))
    expect(left(), command).toEqual([])
  }
  expect((await sandbox.run(['doctor', '--no-try'])).stdout).toContain('OpenCode')
  expect(left()).toEqual([])
})

test('links in .cc-spec and .autoflow make no command write outside them', async ({ sandbox }) => {
  const outside = outsideFolder(sandbox)
  fs.mkdirSync(path.join(outside, 'changes', CHANGE), { recursive: true })
  const plan = planText(CHANGE, [{ id: '01-A', wave: 0, items: ['[x] Done'] }])
  fs.writeFileSync(path.join(outside, 'changes', CHANGE, 'tasks.md'), plan)
  fs.writeFileSync(path.join(outside, 'id-map.yaml'), '{ broken')
  const before = filesUnder(outside)

  const whole = sandbox.createRepository('whole')
  link(whole, '.cc-spec', outside)
  link(whole, '.autoflow', outside)

  const parts = sandbox.repo
  parts.write(planFile(), plan)
  parts.write('docs/kept.md', 'kept\n')
  link(parts, '.cc-spec/templates', '../docs')
  for (const name of ['specs', 'changes/archive']) link(parts, `.cc-spec/${name}`, outside)
  for (const name of ['config.yaml', 'id-map.yaml', `changes/${CHANGE}/checklist-result.md`])
    link(parts, `.cc-spec/${name}`, path.join(outside, 'new'))
  link(parts, '.autoflow/.gitignore', path.join(outside, 'mine'))

  const commands = [
    ['init'],
    ['specify', 'Sort the tags'],
    ['checklist', CHANGE],
    ['archive', CHANGE, '--force'],
    ['roles', 'set', 'executor=codex'],
  ]
  for (const { path: cwd } of [whole, parts]) {
    for (const args of commands) {
      const { stderr } = await sandbox.run(args, { cwd })
      expect(stderr).not.toMatch(/unknown (command|option)|^\s+at /m)
      expect(filesUnder(outside), args.join(' ')).toEqual(before)
    }
  }
  expect(fs.readdirSync(parts.file('docs'))).toEqual(['kept.md'])
})

test("a committed link does not take a draft's sources out of its worktree", async ({
  sandbox,
}) => {
  const { repo } = sandbox
  const outside = outsideFolder(sandbox)
  repo.write('mine', 'from the repository\n')
  link(repo, '.wavedeck/sources', outside)
  repo.plan([{ id: '01-A', wave: 0 }], { config: { tech_requirements_sources: ['mine'] } })
  repo.write(`.cc-spec/changes/${CHANGE}/proposal.md`, '# Tags\n')

  await sandbox.run(['plan', CHANGE, '--draft'])
  const [{ worktree }] = sandbox.agent.starts()
  expect(sandbox.repositoryAt(worktree).read('.wavedeck/sources/mine')).toContain('repository')
  expect(Object.values(filesUnder(outside))).toEqual(['mine\n'])
})

test('titles, prompts and file names stay text in commands, refs and tables', async ({
  sandbox,
  fleet,
}) => {
  const { repo } = sandbox
  const { leave, left } = marksIn(sandbox)
  const words = `--help $(${leave('a')}) \`${leave('b')}\` '"; | \x1b]0;title\x07\x1b[2J end`
  const files = `for name in --force '$(touch x)' ':(glob)*' "$(printf 'a\\033[2J\\nb')"; do echo "$name" > "./$name"; done`
  repo.plan([{ id: '01-A', wave: 0, name: words, items: [words], script: files }])

  const printed = [await fleet.run('apply', CHANGE)]
  expect(repo.mergedFiles()).toEqual(expect.arrayContaining(['--force', '$(touch x)', ':(glob)*']))
  const { id, branch } = JSON.parse(await fleet.run('spawn', '--json', '--', words))
  expect(branch).toMatch(/^wavedeck\/agent\/\w[\w-]*$/)
  for (const name of ['../up', '-x', '@{1}']) {
    const { code, stderr } = await sandbox.run(['spawn', 'Do it', `--name=${name}`])
    expect([name, code, stderr]).toEqual([name, 2, expect.stringContaining('name')])
  }
  expect((await sandbox.run(['spawn', 'Do it', '--base=--output=x'])).code).not.toBe(0)

  const commands = [
    ['status'],
    ['list', 'tasks', '-c', CHANGE],
    ['checklist', CHANGE],
    ['diff', CHANGE, '--stat'],
    ['rewind', id],
    ['logs', id],
    ['land', CHANGE],
  ]
  for (const args of commands) printed.push(await fleet.run(...args))
  expect(printed.filter((output) => output.includes('\x1b'))).toEqual([])
  expect(repo.git('log', '--format=%B')).not.toContain('\x1b')
  expect(repo.read(`.cc-spec/changes/${CHANGE}/checklist-result.md`)).toContain(`'"; \\| `)
  expect(left()).toEqual([])
})
