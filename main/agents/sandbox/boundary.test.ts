import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { boundaryAround } from './boundary'
import { findCaches } from './caches'
import { refusedFolders, refusedHosts, refusedPorts } from './refusals'
import { findRegistries } from './registries'
import { isSandboxRule } from './rules'
import { findSupport } from './support'

let top: string
const at = (...names: string[]) => path.join(top, ...names)
const write = (name: string, text: string) => {
  fs.mkdirSync(path.dirname(at(name)), { recursive: true })
  fs.writeFileSync(at(name), text)
}

beforeEach(() => void (top = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'wd-')))))
afterEach(() => fs.rmSync(top, { recursive: true }))

function boundary(platform: NodeJS.Platform, environment = {}) {
  const env = { PATH: process.env.PATH, HOME: at('home'), ...environment }
  write('home/.gitconfig', '[user]\nname = Test\nemail = test@example.com\n')
  write('repo/a', '')
  const branch = 'wavedeck/task/c/A'
  for (const command of [
    'init -qb main',
    'commit -q --allow-empty -m Start',
    'branch packed',
    'pack-refs --all',
    'branch wavedeck/change/c',
    `worktree add -q -b ${branch} ../state/projects/p/A`,
  ])
    execFileSync('git', command.split(' '), { cwd: at('repo'), env })
  const [store, worktree] = [at('state/projects/p'), at('state/projects/p/A')]
  const agent = { worktree, branch, stateFolder: `${store}/tasks/c/A` }
  const policy = { root: at('repo'), store, programs: {}, registries: [], rules: [], agent }
  return boundaryAround(worktree, policy, env, { forClaude: true, platform })
}

test("on macOS every ref but those in the task's own folder is denied, packed ones too", () => {
  const { allowWrite, denyWrite } = boundary('darwin').filesystem
  const isDenied = (ref: string) =>
    denyWrite.some((each) => `${at('repo/.git', ref)}/`.startsWith(`${each}/`))

  const theirs = ['heads/main', 'heads/packed', 'heads/wavedeck/change/c', 'tags/v1', 'stash']
  expect(theirs.filter((ref) => !isDenied(`refs/${ref}`))).toEqual([])
  expect(isDenied('refs/heads/wavedeck/task/c/A')).toBe(false)
  expect(allowWrite.filter((folder) => at('repo').startsWith(folder))).toEqual([])
})

test('a cache that exists is opened, and one that does not is moved out of the home folder', () => {
  fs.mkdirSync(at('home/.npm'), { recursive: true })
  const found = boundary('linux', { GOCACHE: at('go') })
  found.prepare()

  expect(found.filesystem.allowWrite).toEqual(expect.arrayContaining([at('home/.npm'), at('go')]))
  expect(found.variables).not.toHaveProperty('npm_config_cache')
  expect(found.variables.PIP_CACHE_DIR.startsWith(at('state/caches'))).toBe(true)
  expect(fs.readdirSync(at('home')).sort()).toEqual(['.gitconfig', '.npm'])
})

test("registries are read from the package managers' settings, and other addresses are not", () => {
  write('repo/.npmrc', '@team:registry=https://npm.team.test/\r\n//other.test/:_authToken=x\r\n')
  write('repo/.yarnrc.yml', 'npmRegistryServer: "http://127.0.0.1:4873"\n')
  write(
    'repo/pyproject.toml',
    'homepage = "https://blog.test"\nurl = "https://py.team.test/simple"\n',
  )
  write('repo/requirements.txt', '--extra-index-url https://me:pw@wheels.test:8443/simple\n')
  write('home/.cargo/config.toml', 'registry = "sparse+https://crates.team.test/"\n')
  const environment = { GOPROXY: 'https://go.team.test,direct', DOCS_URL: 'https://docs.test' }

  const own = findRegistries(environment, at('repo'), at('home')).filter((host) =>
    /\.test|^127/.test(host),
  )
  expect(own.sort()).toEqual([
    '127.0.0.1:4873',
    'crates.team.test',
    'go.team.test',
    'npm.team.test',
    'py.team.test',
    'wheels.test:8443',
  ])
})

test.each([
  ["touch: cannot touch '/srv/my data/a': Read-only file system", '/srv/my data'],
  ['/bin/bash: line 1: /srv/data/a.txt: Read-only file system', '/srv/data'],
  ["Error: EROFS: read-only file system, mkdir '/home/me/.tool'", '/home/me/.tool'],
  ["OSError: [Errno 30] Read-only file system: '/srv/db/x.sqlite'", '/srv/db'],
  ['mkdir: /home/me/.tool: Operation not permitted', '/home/me/.tool'],
  ["touch: cannot touch '/home/me/notes': Read-only file system", undefined],
  ["touch: cannot touch '/home/me/code/app/.git/hooks/x': Read-only file system", undefined],
  ["touch: cannot touch '/home/me/code/x': Read-only file system", undefined],
  ["cat: '/srv/data/a': No such file or directory", undefined],
])('%s', (output, folder) => {
  const places = { home: '/home/me', guarded: ['/home/me/code/app'] }
  expect(refusedFolders(output, places)).toEqual(folder ? [`Sandbox(${folder})`] : [])
})

test('a refused host is named with its port unless that is a usual one, and never as a pattern', () => {
  const lines = ['a.test:443', 'a.test:80', 'db.test:5432', '127.0.0.1:80', '*:443']
  expect(refusedHosts(lines.map((each) => `deny network-outbound ${each}`).join('\n'))).toEqual([
    'Sandbox(a.test)',
    'Sandbox(db.test:5432)',
    'Sandbox(127.0.0.1:80)',
  ])
  expect(['Sandbox(*)', 'Sandbox(../up)', 'Bash(ls)'].filter(isSandboxRule)).toEqual([])
})

test.each([
  'Error: connect ECONNREFUSED 127.0.0.1:5432',
  "curl: (7) Failed to connect to localhost port 5432 after 0 ms: Couldn't connect to server",
  'connection to server at "localhost" (127.0.0.1), port 5432 failed: Connection refused',
  'dial tcp [::1]:5432: connect: connection refused',
])('%s', (output) => expect(refusedPorts(output)).toEqual(['Sandbox(127.0.0.1:5432)']))

test('there is no sandbox on Windows, or on Linux without its two programs', () => {
  expect(findSupport({}, 'win32').isAvailable).toBe(false)
  expect(findSupport({ PATH: top }, 'linux')).toMatchObject({
    message: { values: { missing: ['bubblewrap', 'socat'] } },
  })
})

test("pnpm uses the user's store, also one that it has yet to make", () => {
  const find = () =>
    findCaches(
      { XDG_DATA_HOME: at('data'), PATH: at('bin') },
      { home: at('home'), spare: at('spare') },
    )
  expect(find().variables.PNPM_HOME).toBe(at('spare/pnpm'))

  write('bin/pnpm', '')
  fs.chmodSync(at('bin/pnpm'), 0o755)
  expect(find().folders).toContain(at('data/pnpm/store'))
  expect(find().variables.PNPM_HOME).toBeUndefined()
})
