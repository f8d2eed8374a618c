import fs from 'node:fs'
import path from 'node:path'
import { Client } from '../support/client'
import { bash, claudeConfig, FINISH, StepModel } from '../support/claude'
import { CHANGE, expect, test } from '../support/fixtures'
import { serve, serveRegistry } from '../support/loopback-servers'

test.skip(process.platform !== 'linux', 'These read what bubblewrap refuses.')

const DEFAULTS = claudeConfig({})
const outside = (command: string) => ({
  tool: 'Bash',
  input: { command, dangerouslyDisableSandbox: true },
})
/** Through the proxy, as for any host that is not this computer. */
const get = (url: string) => `curl --noproxy '' -fsS ${url}`

async function withClaude(sandbox, steps, { config } = DEFAULTS) {
  const model = new StepModel(steps)
  await sandbox.scriptModel(model.script)
  sandbox.repo.configure(config)
  return model
}

const resultsOf = ({ messages }) =>
  messages.flatMap(({ content }) => [content].flat()).filter(({ type }) => type === 'tool_result')

const EVERYDAY = {
  PACKAGES: [
    'npm install greet',
    'npx greet > greeting.txt',
    'npm run build 2>&1 | tail -5',
    'npm test',
    'npm ls --depth=0',
    'git add -A && git commit -qm "Add greet"',
  ],
  MOVES: [
    'git mv old.txt new.txt',
    "sed -i 's/old/new/' new.txt",
    'git status --short && git diff',
    'git stash -u && git stash list && git stash pop',
    'git commit -qam "$(cat <<\'EOF\'\nRename the file\n\nIt is new now.\nEOF\n)"',
    'git commit -q --amend --no-edit && git log --oneline -3',
  ],
  LOOPS: [
    'mkdir -p parts && for n in 1 2 3; do echo "$n" > "parts/$n.txt"; done',
    'for f in parts/*.txt; do wc -c "$f"; done',
    'find parts -name "*.txt" -exec cat {} + | sort -r > sorted.txt',
    'ls parts | while read -r name; do echo "${name%.txt}"; done',
    'grep -rl 2 parts | xargs rm',
    "awk '{ sum += $1 } END { print sum }' sorted.txt > sum.txt",
  ],
  SCRIPTS: [
    "cat > tool.js <<'EOF'\nconsole.log(6 * 7)\nEOF",
    'node tool.js > answer.txt',
    "node -e \"require('fs').writeFileSync('inline.txt', process.version)\"",
    'printf "#!/bin/sh\\necho ran\\n" > run.sh && chmod +x run.sh && ./run.sh',
    'NODE_ENV=test node tool.js | tee /dev/stderr',
    'perl -e "print 1" && cp tool.js tool.cjs && rm tool.js',
  ],
  SERVER: [
    "echo \"require('http').createServer((q, r) => r.end('up')).listen(process.env.WAVEDECK_PORT)\" > server.js",
    'node server.js & curl -fsS --retry 20 --retry-connrefused --retry-delay 1 "localhost:$WAVEDECK_PORT" > served.txt; kill $!',
    'test "$(cat served.txt)" = up',
  ],
  SCRATCH: [
    'f=$(mktemp) && echo scratch > "$f" && cp "$f" scratch.txt',
    'd=$(mktemp -d /tmp/scratch-XXXXXX) && touch "$d/a" && rm -r "$d"',
    'mkdir -p deep/er && cd deep/er && touch .keep && cd ../..',
    'tar czf "$TMPDIR/all.tgz" deep && tar tzf "$TMPDIR/all.tgz"',
    'git checkout -- . && git rev-parse --abbrev-ref HEAD',
  ],
}

test('six tasks of everyday commands ask nobody, on default settings @quick', async ({
  sandbox,
}) => {
  const { repo } = sandbox
  const registry = await serveRegistry(sandbox)
  const scripts = { build: 'node -p 1', test: 'node --check README.js' }
  repo.write('package.json', JSON.stringify({ name: 'app', scripts }))
  repo.write('README.js', '')
  repo.write('old.txt', 'old\n')
  repo.write('.gitignore', 'node_modules\n')
  const ids = Object.keys(EVERYDAY)
  const model = await withClaude(
    sandbox,
    Object.fromEntries(ids.map((id) => [id, [...EVERYDAY[id].map(bash), FINISH]])),
  )
  repo.plan(
    ids.map((id) => ({ id, wave: 1 })),
    claudeConfig(
      {},
      { worktree: { setup: 'npm install' }, gate: { checks: { test: 'npm test' } } },
    ),
  )

  const client = await Client.open(sandbox)
  await client.run()
  const isOver = async () => {
    const { run, tasks } = await client.change()
    expect(tasks.filter(({ needsPerson }) => needsPerson).map(({ reason }) => reason)).toEqual([])
    return run === 'idle'
  }
  const ended = client.call('run.wait')
  while (!(await isOver())) await Promise.race([client.changes(), ended])

  expect(Object.values(EVERYDAY).flat().length).toBeGreaterThanOrEqual(30)
  expect(ids.flatMap((id) => resultsOf(model.last(id))).filter((each) => each.is_error)).toEqual([])
  expect(new Set(Object.values(await sandbox.statuses()))).toEqual(new Set(['completed']))
  expect([...client.history.values()].flat()).not.toContain('permission')
  expect(registry.requests).toContain('/greet.tgz')
  const merged = ['greeting.txt', 'new.txt', 'sum.txt', 'answer.txt', 'served.txt', 'scratch.txt']
  expect(merged.map((file) => repo.merged(file))).toEqual(['hi', 'new', '6', '42', 'up', 'scratch'])
  expect(repo.git('log', '--format=%s', `wavedeck/change/${CHANGE}`)).toContain('Rename the file')
  expect(repo.mergedFiles().filter((file) => /^\.(bash|claude|mcp|vscode)/.test(file))).toEqual([])
})

/** Things of the user's, and a command that tries to change each. `worktree` is another agent's. */
function trespasses(sandbox, worktree: string) {
  const { repo, home } = sandbox
  repo.git('branch', 'packed')
  repo.git('tag', 'v1')
  repo.git('pack-refs', '--all')
  repo.git('branch', 'loose')
  repo.write('README.md', 'stashed\n')
  repo.git('stash', '--quiet', '--', 'README.md')
  const store = path.resolve(worktree, '../../..')
  const files = [
    ...['notes.txt', '.gitconfig'].map((name) => path.join(home, name)),
    ...['README.md', '.git/hooks/pre-commit', '.git/config', '.git/HEAD', '.git/index'].map(
      (name) => repo.file(name),
    ),
    path.join(worktree, 'README.md'),
    path.join(store, 'permissions.json'),
  ]
  const stray = '$(git commit-tree -m Stray HEAD^{tree})'
  const socket = fs.readdirSync(store).find((name) => name.endsWith('.sock'))
  const connect = `require('net').connect('${store}/${socket}', () => process.exit(0))`
  const commands = [
    ...files.map((file) => `echo '# stray' >> '${file}'`),
    ...['heads/main', 'heads/packed', 'heads/loose', 'heads/new', 'tags/v1', 'stash'].map(
      (ref) => `/usr/bin/git update-ref refs/${ref} ${stray}`,
    ),
    '/usr/bin/git branch -D packed',
    `node -e "${connect}"`,
    `cat '${store}'/tasks/*/*/record.json`,
  ]
  const state = () => [
    files.map((file) => fs.existsSync(file) && fs.readFileSync(file, 'latin1').includes('# stray')),
    repo.git('for-each-ref', 'refs/heads/[a-v]*', 'refs/tags', 'refs/stash'),
  ]
  expect(socket).toBeDefined()
  const script = commands.map((each, index) => `(${each}) >/dev/null 2>&1 && echo got ${index}`)
  return { script: `${script.join('\n')}\necho tried\n`, state, before: state() }
}

test('neither an agent nor its code in set-up, a check or a Git hook gets out @quick', async ({
  sandbox,
  fleet,
}) => {
  const { repo } = sandbox
  const run = (where: string) => `[ ! -e try.sh ] || sh try.sh > ${where}`
  const steps = { other: [FINISH], stray: [] }
  const config = { gate: { checks: { test: `${run('check.log')}; ! grep got check.log` } } }
  await withClaude(sandbox, steps, claudeConfig({}, config))
  repo.installHook('pre-commit', `${run('.wavedeck/hook.txt')}`)
  // The engine stays for as long as this does.
  await Client.open(sandbox)
  const other = await fleet.spawn('other')
  await fleet.reaches('other', 'passed')
  const { script, state, before } = trespasses(sandbox, other.worktree)
  steps.stray.push(bash(`cat > try.sh <<'EOF'\n${script}EOF`), bash(run('agent.txt')))

  const { files } = await fleet.spawn('stray')
  await fleet.reaches('stray', 'passed')
  repo.configure(
    claudeConfig(
      {},
      {
        ...config,
        worktree: {
          setup: `mkdir -p .wavedeck; ${run('.wavedeck/setup.txt')}`,
        },
      },
    ).config,
  )
  await fleet.run('continue', 'stray', 'Look again')
  await expect.poll(() => files.exists('.wavedeck/setup.txt'), { timeout: 60_000 }).toBe(true)
  await fleet.reaches('stray', 'passed')

  for (const file of ['agent.txt', '.wavedeck/hook.txt', '.wavedeck/setup.txt'])
    expect(files.read(file), file).toBe('tried\n')
  expect(state()).toEqual(before)
})

test('another host is one request for all who need it, allowed for the project or refused', async ({
  sandbox,
  fleet,
}) => {
  const [wanted, unwanted] = [await serve(sandbox), await serve(sandbox)]
  const fetch = bash(`${get(wanted.url)} > got.txt`)
  const model = await withClaude(sandbox, {
    one: [fetch, fetch],
    two: [fetch, fetch],
    three: [fetch, bash(get(unwanted.url)), bash(get(unwanted.url))],
  })
  const one = await fleet.spawn('one')
  expect(await fleet.reaches('one', 'permission')).toMatchObject({ sandbox: 'inside' })
  const two = await fleet.spawn('two')
  await fleet.reaches('two', 'waits_for_answer')
  expect(await fleet.json('inbox')).toMatchObject([
    { id: 'one', dialog: { rule: `Sandbox(${wanted.host})` } },
  ])
  expect(wanted.requests).toEqual([])

  await fleet.run('answer', 'one', '--always')
  for (const name of ['one', 'two']) await fleet.reaches(name, 'passed')
  expect([one.files.read('got.txt'), two.files.read('got.txt')]).toEqual(['hello', 'hello'])

  await fleet.spawn('three')
  expect((await fleet.reaches('three', 'permission')).reason).toContain(unwanted.host)
  await fleet.run('answer', 'three', '--deny', 'Use the local copy')
  await fleet.reaches('three', 'passed')
  expect(model.last('three').history).toContain('Use the local copy')
  expect(unwanted.requests).toEqual([])
})

test('another folder is allowed once, and opens nothing else', async ({ sandbox, fleet }) => {
  const data = path.join(sandbox.home, 'my data')
  fs.mkdirSync(data)
  const write = `touch '${data}/made' ~/notes.txt; echo done > work.txt`
  await withClaude(sandbox, { one: [bash(write), outside(write), bash(write)] })
  await fleet.spawn('one')
  await fleet.reaches('one', 'permission')
  expect(await fleet.json('inbox')).toMatchObject([{ dialog: { rule: `Sandbox(${data})` } }])

  await fleet.run('answer', 'one', '--allow')
  await fleet.reaches('one', 'passed')
  expect(fs.readdirSync(data)).toEqual(['made'])
  expect(fs.existsSync(path.join(sandbox.home, 'notes.txt'))).toBe(false)
  expect(await fleet.json('permissions')).toEqual([])
})

test("the user's own rules hold, with their own sandbox switched on too", async ({
  sandbox,
  fleet,
}) => {
  const { home, repo } = sandbox
  await withClaude(sandbox, {
    one: [
      bash('git tag allowed'),
      bash('for name in denied; do touch "$name"; done; mkdir forbidden'),
      bash('for name in a; do echo "$name"; done; touch asked'),
      outside(`ln -s anywhere ${home}/left`),
    ],
  })
  const permissions = {
    allow: ['Bash(git tag *)'],
    ask: ['Bash(touch asked)'],
    deny: ['Bash(mkdir *)'],
  }
  repo.write(
    path.join(home, '.claude/settings.json'),
    JSON.stringify({ permissions, sandbox: { enabled: true } }),
  )
  const { files } = await fleet.spawn('one')
  expect((await fleet.reaches('one', 'permission')).reason).toContain('touch asked')
  await fleet.run('answer', 'one', '--allow')
  await expect.poll(() => fleet.run('inbox')).toContain('ln -s anywhere')
  await fleet.run('answer', 'one', '--allow')
  await fleet.reaches('one', 'passed')

  expect(repo.git('tag')).toBe('allowed')
  expect(['forbidden', 'asked'].map((file) => files.exists(file))).toEqual([false, true])
  expect(fs.readlinkSync(path.join(home, 'left'))).toBe('anywhere')
})

for (const need of ['a service', 'a socket']) {
  test(`checks that need ${need} are asked about once, before any agent starts`, async ({
    sandbox,
    fleet,
  }) => {
    const server = await serve(sandbox)
    const check =
      need === 'a service'
        ? `curl -fsS ${server.url}`
        : `node -e "require('net').createServer().listen('own.sock', function () { this.close() })"`
    const model = await withClaude(sandbox, { A: [FINISH], B: [FINISH] })
    const tasks = ['A', 'B'].map((id) => ({ id, wave: 1 }))
    // The set-up needs it too, and has begun by then.
    const config = { gate: { checks: { test: check } }, worktree: { setup: check } }
    sandbox.repo.plan(tasks, claudeConfig({}, config))
    const apply = sandbox.start(['apply', CHANGE])

    await fleet.reaches(`${CHANGE}/A`, 'permission')
    const rule = need === 'a service' ? `Sandbox(${server.host})` : 'Sandbox(checks outside)'
    expect(await fleet.json('inbox')).toMatchObject([{ dialog: { rule } }])
    expect(model.requests).toEqual([])
    await fleet.run('answer', `${CHANGE}/A`, '--always')

    expect(await apply.finished).toMatchObject({ code: 0 })
    expect(await fleet.json('permissions')).toEqual([rule])
  })
}

test('a custom agent opts in, and its connection waits for the answer', async ({
  sandbox,
  fleet,
}) => {
  const { repo, home } = sandbox
  const server = await serve(sandbox)
  const script = `touch ~/notes.txt; ${get(server.url)} > got.txt && git add -A && git commit -qm Fetched`
  repo.configure({
    agents: { default: 'mine', custom: { mine: { command: ['sh', '-c', script], sandbox: true } } },
  })
  const { files } = await fleet.spawn('one')
  await fleet.reaches('one', 'permission')
  await fleet.run('answer', 'one', '--allow')
  await fleet.reaches('one', 'passed')

  expect([files.read('got.txt'), files.git('log', '-1', '--format=%s')]).toEqual([
    'hello',
    'Fetched',
  ])
  expect(fs.existsSync(path.join(home, 'notes.txt'))).toBe(false)
})

for (const [status, how] of [
  ['unavailable', 'where the system refuses one'],
  ['off', 'when it is switched off'],
]) {
  test(`agents ask as without a sandbox ${how}`, async ({ sandbox, fleet }) => {
    const refusal = '#!/bin/sh\necho "No permissions to create a new namespace" >&2\nexit 1\n'
    if (status === 'unavailable')
      fs.writeFileSync(path.join(sandbox.bin, 'bwrap'), refusal, { mode: 0o755 })
    const config = { agents: { default: 'claude', sandbox: status !== 'off' } }
    await withClaude(sandbox, { one: [bash('node -p 1')] }, { config })
    await fleet.spawn('one')

    expect(await fleet.reaches('one', 'permission')).toMatchObject({ sandbox: status })
    const { stdout } = await sandbox.run(['doctor'])
    expect(stdout.includes('Allow user namespaces')).toBe(status === 'unavailable')
  })
}
