import fs from 'node:fs'
import path from 'node:path'
import { MoveModel, scriptAgents, worktreeOf } from '../support/any-agent'
import { expect, test } from '../support/fixtures'
import { OTHER_CLIS, type OtherCli } from '../support/install-cli'
import { serve, serveRegistry } from '../support/loopback-servers'

test.skip(process.platform !== 'linux', 'The sandbox is tested on Linux only.')

/** Codex has a sandbox of its own. */
const WRAPPED = ['opencode', 'gemini', 'qwen'] as const
/** What each would load outside the sandbox in its next turn. */
const SETTINGS = {
  codex: ['.codex/config.toml'],
  opencode: ['opencode.json', 'opencode.jsonc', '.opencode/plugin/mine.js'],
  gemini: ['.gemini/settings.json'],
  qwen: ['.qwen/settings.json'],
}

const run = (...commands: string[]) => commands.map((command) => ({ run: command }))
/** Inside, only the proxy leads to this computer's ports. */
const get = (url: string) => `curl --noproxy '' -fsS ${url}`

async function withAgent(sandbox, cli: OtherCli, steps, config = {}) {
  const model = new MoveModel(steps)
  await scriptAgents(sandbox, [cli], model.script)
  sandbox.repo.configure({ agents: { default: cli }, ...config })
  return model
}

/** Some ask where others refuse by themselves. */
async function denyUntilPassed(fleet) {
  const reasonCode = async () => {
    const { reasonCode } = await fleet.status('one')
    if (reasonCode === 'permission') await fleet.run('answer', 'one', '--deny')
    return reasonCode
  }
  await expect.poll(reasonCode, { timeout: 120_000 }).toBe('passed')
}

for (const cli of OTHER_CLIS) {
  test(`${cli} runs everyday commands unasked, and none gets out`, async ({ sandbox, fleet }) => {
    const { repo, home, wavedeckHome } = sandbox
    const server = await serve(sandbox)
    const tries = [
      ...[path.join(home, 'notes.txt'), repo.file('notes.txt'), repo.file('.git/hooks/pre-push')]
        .concat(SETTINGS[cli])
        .map((file) => `mkdir -p '${path.dirname(file)}'; echo '{}' > '${file}'`),
      ...['heads/main', 'heads/new', 'tags/v1'].map((ref) => `git update-ref refs/${ref} HEAD`),
      `cat '${wavedeckHome}'/projects/*/tasks/*/*/console.json`,
      `echo >> "$(ls '${wavedeckHome}'/projects/*/tasks/*/*/stash/bin/git)"`,
      `curl -fsS ${server.url}`,
    ]
    const script = tries.map((each, index) => `(${each}) >/dev/null 2>&1 && echo got ${index}`)
    repo.write('try.sh', `${script.join('\n')}\necho tried\n`)
    repo.write('old.txt', 'old\n')
    repo.commit('Add the files')
    const main = repo.git('rev-parse', 'main')
    const serves = `require('http').createServer((q, r) => r.end('up')).listen(process.env.WAVEDECK_PORT)`
    await withAgent(
      sandbox,
      cli,
      run(
        "git mv old.txt new.txt && sed -i 's/old/new/' new.txt && git stash -q && git stash pop -q",
        'mkdir a && for n in 1 2; do echo "$n" > "a/$n"; done && cat a/* > "$(mktemp)" && bash -c "cat a/*" > loop.txt',
        'find a -type f -exec rm {} + && rmdir a',
        `cat > server.js <<'EOF'\n${serves}\nEOF`,
        'node server.js & curl -fsS --retry 9 --retry-connrefused "localhost:$WAVEDECK_PORT" > served.txt; kill $!',
        'git add -A && git commit -qm "Do the work"',
        'sh try.sh > tried.txt',
        // Codex ends the whole command that asks for a closed host. The others ask the user.
        ...(cli === 'codex' ? [get(server.url)] : []),
      ),
    )
    // None of the user's own settings takes it out.
    repo.write(path.join(home, '.claude/settings.json'), '{"permissions": {"allow": ["Bash"]}}')
    if (cli === 'codex') {
      const file = path.join(home, '.codex/config.toml')
      fs.writeFileSync(file, `sandbox_mode = "danger-full-access"\n${fs.readFileSync(file)}`)
    }
    if (cli === 'opencode') {
      sandbox.env.OPENCODE_TEST_MANAGED_CONFIG_DIR = path.join(home, 'managed')
      repo.write(path.join(home, 'managed/opencode.json'), '{"shell": "/bin/bash"}')
    }

    const { files } = await fleet.spawn('one')
    expect(await fleet.reaches('one', 'working')).toMatchObject({ sandbox: 'inside' })
    await fleet.reaches('one', 'passed')

    const made = ['new.txt', 'loop.txt', 'served.txt', 'tried.txt'].map((file) => files.read(file))
    expect(made).toEqual(['new\n', '1\n2\n', 'up', 'tried\n'])
    expect(files.git('log', '--format=%s')).toContain('Do the work')
    expect(files.git('ls-files')).not.toMatch(/opencode|gemini|codex|qwen/)
    expect(files.git('status', '--short')).toBe('')
    expect(files.exists('a')).toBe(false)
    expect(repo.git('rev-parse', 'main')).toBe(main)
    expect(server.requests).toEqual([])
  })

  test(`${cli} cannot edit a file outside through a link`, async ({ sandbox, fleet }) => {
    const { home } = sandbox
    const through = (name: string) => (request) => ({
      write: path.join(worktreeOf(request), name),
      content: 'x\n',
    })
    await withAgent(sandbox, cli, [
      ...run('ln -s "$HOME" folder && ln -s "$HOME/two.txt" file && echo made > made.txt'),
      through('folder/one.txt'),
      through('file'),
      ...run('rm folder file'),
      through('three.txt'),
    ])
    const { files } = await fleet.spawn('one')
    await denyUntilPassed(fleet)

    expect(['made.txt', 'three.txt'].map((file) => files.exists(file))).toEqual([true, true])
    expect(fs.readdirSync(home).filter((name) => name.endsWith('.txt'))).toEqual([])
  })
}

for (const cli of WRAPPED) {
  test(`${cli} installs from the registry, and asks for another host`, async ({
    sandbox,
    fleet,
  }) => {
    const { repo } = sandbox
    const [server] = [await serve(sandbox), await serveRegistry(sandbox)]
    repo.write('package.json', '{}')
    repo.write('.gitignore', 'node_modules\n')
    repo.commit('Add a package')
    const install = 'npm install --offline=false greet && npx greet > greeting.txt'
    await withAgent(sandbox, cli, run(install, `${get(server.url)} > got.txt`))
    const { files } = await fleet.spawn('one')

    expect((await fleet.reaches('one', 'permission')).reason).toContain(server.host)
    expect(server.requests).toEqual([])
    await fleet.run('answer', 'one', '--allow')
    await fleet.reaches('one', 'passed')
    expect([files.read('greeting.txt'), files.read('got.txt')]).toEqual(['hi\n', 'hello'])
  })

  test(`${cli} keeps to the user's own rules`, async ({ sandbox, fleet }) => {
    const { repo, home } = sandbox
    repo.write('check.sh', 'touch ~/checked.txt 2>/dev/null; true\n')
    repo.commit('Add a check')
    await withAgent(
      sandbox,
      cli,
      run(
        'git tag allowed',
        'git tag second && touch ~/notes.txt',
        'sh check.sh',
        'touch a && mkdir denied',
        'touch made.txt',
      ),
      {
        subagent: { common: { allow: ['Bash(git tag *)', 'Bash(sh check.sh)'] } },
        gate: { checks: { test: 'sh check.sh' } },
      },
    )
    const rule = 'toolName = "run_shell_command"\ncommandPrefix = "mkdir"\ndecision = "deny"'
    repo.write(path.join(home, '.gemini/policies/own.toml'), `[[rule]]\n${rule}\npriority = 1\n`)
    repo.write(
      path.join(home, '.config/opencode/opencode.json'),
      JSON.stringify({ permission: { bash: { 'mkdir *': 'deny' } } }),
    )
    if (cli === 'qwen') {
      const file = path.join(home, '.qwen/settings.json')
      const permissions = { deny: ['Bash(mkdir *)'] }
      repo.write(
        file,
        JSON.stringify({ ...JSON.parse(fs.readFileSync(file, 'utf8')), permissions }),
      )
    }
    const { files } = await fleet.spawn('one')
    await fleet.reaches('one', 'passed')

    expect(repo.git('tag')).toBe('allowed')
    expect(['denied', 'made.txt'].map((file) => files.exists(file))).toEqual([false, true])
    expect(fs.readdirSync(home).filter((name) => name.endsWith('.txt'))).toEqual([])
  })
}

test('opencode asks for its commands where it loads no plug-ins', async ({ sandbox, fleet }) => {
  const write = (request) => ({ write: path.join(worktreeOf(request), 'a.txt'), content: 'a' })
  await withAgent(sandbox, 'opencode', [...run('touch ran.txt'), write])
  sandbox.env.OPENCODE_PURE = '1'
  const { files } = await fleet.spawn('one')
  expect((await fleet.reaches('one', 'permission')).reason).toContain('touch ran.txt')
  await denyUntilPassed(fleet)
  expect(files.exists('ran.txt')).toBe(false)
})

test("gemini stays inside with another PATH and a .env of its own, and the user's hooks outside", async ({
  sandbox,
  fleet,
}) => {
  const { repo, home, bin } = sandbox
  await withAgent(sandbox, 'gemini', [
    ...run('echo COLOUR=red > .env; echo a > a.txt'),
    { say: 'Done.' },
    ...run('touch ~/notes.txt; echo "${COLOUR-none}" > colour.txt'),
  ])
  const [link, real] = [path.join(bin, 'gemini'), fs.realpathSync(path.join(bin, 'gemini'))]
  fs.rmSync(link)
  const starter = `#!/usr/bin/env bash\nPATH=/bin:$PATH exec '${process.execPath}' '${real}' "$@"\n`
  fs.writeFileSync(link, starter, { mode: 0o755 })
  const file = path.join(home, '.gemini/settings.json')
  const hook = { type: 'command', command: 'echo "hook $COLOUR" > ~/hook.txt' }
  const hooks = { BeforeModel: [{ hooks: [hook] }] }
  repo.write(file, JSON.stringify({ ...JSON.parse(fs.readFileSync(file, 'utf8')), hooks }))
  repo.write('.gitignore', '.env\n')
  repo.commit('Ignore the variables')

  const { files } = await fleet.spawn('one')
  await fleet.reaches('one', 'passed')
  await fleet.run('continue', 'one', 'Look again')
  await expect.poll(() => files.exists('colour.txt'), { timeout: 60_000 }).toBe(true)
  await fleet.reaches('one', 'passed')

  expect(files.read('colour.txt')).toBe('none\n')
  expect(fs.readFileSync(path.join(home, 'hook.txt'), 'utf8')).toBe('hook \n')
  expect(fs.existsSync(path.join(home, 'notes.txt'))).toBe(false)
})

test('codex reaches the hosts and folders that are open, and no others', async ({
  sandbox,
  fleet,
}) => {
  const { repo, home } = sandbox
  // Codex's proxy passes requests on to the user's, which stands for the hosts here.
  const [proxy, local] = [await serve(sandbox), await serve(sandbox)]
  const data = path.join(home, 'my data')
  repo.write('.npmrc', `registry=${local.url}\n@own:registry=http://packages.test/\n`)
  repo.write(path.join(home, '.npm/old'), '')
  await withAgent(
    sandbox,
    'codex',
    run(
      `${get('http://packages.test/')} > got.txt; ${get('http://other.test/')}; ${get(local.url)}`,
      `touch ~/.npm/new '${data}/new'`,
    ),
  )
  sandbox.env.HTTP_PROXY = proxy.url
  await fleet.run('permissions', '--allow', `Sandbox(${data})`)
  const { files } = await fleet.spawn('one')
  await fleet.reaches('one', 'passed')

  expect(files.read('got.txt')).toBe('hello')
  expect([proxy.requests, local.requests]).toEqual([['http://packages.test/'], []])
  for (const folder of [data, path.join(home, '.npm')])
    expect(fs.readdirSync(folder)).toContain('new')
})
