import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { describe, expect, it, onTestFinished } from 'vitest'
import { LoginCopies } from './login-copies'
import { fillPrivateFolder } from './private-folder'
import { withRenewals } from './renewal'

describe('withRenewals', () => {
  const renew = (users, base, copy) =>
    JSON.parse(withRenewals(...[users, base, copy].map((each) => JSON.stringify(each))))

  it('takes tokens and their expiry from any depth', () => {
    const login = (token, expires) => ({ accounts: [{ auth: { accessToken: token, expires } }] })
    expect(renew(login('a', 1), login('a', 1), login('workos:b/+=', 2))).toEqual(
      login('workos:b/+=', 2),
    )
  })

  it.each([
    { token: '!curl example.test' },
    { token: '$(id)' },
    { token: 'https://example.test' },
    { token: { command: 'id' } },
    { token: '' },
    { baseUrl: 'elsewhere' },
    { plugin: 'new' },
    { maxTokens: 2 },
  ])('takes nothing from %j', (change) => {
    const login = { token: 'a', baseUrl: 'here', maxTokens: 1 }
    expect(renew(login, login, { ...login, ...change })).toEqual(login)
  })

  it('keeps what the user has changed meanwhile', () => {
    const login = (one, two) => ({ one: { refresh: one }, two: { refresh: two } })
    expect(renew(login('users', 'a'), login('a', 'a'), login('b', 'b'))).toEqual(
      login('users', 'b'),
    )
  })

  it('takes an encrypted login whole, but no half-written file', () => {
    expect(withRenewals('aa:bb==', 'aa:bb==', 'cc:dd==')).toBe('cc:dd==')
    expect(withRenewals('aa:bb==', 'aa:bb==', '')).toBe('aa:bb==')
    expect(withRenewals('{"token":"a"}', '{"token":"a"}', '{"tok')).toBe('{"token":"a"}')
  })
})

describe('LoginCopies', () => {
  function setUp() {
    const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'logins-')))
    const file = (name) => path.join(root, name)
    const write = (name, token) => {
      fs.mkdirSync(path.dirname(file(name)), { recursive: true })
      fs.writeFileSync(file(name), JSON.stringify({ token }), { mode: 0o600 })
    }
    const tokenIn = (name) => JSON.parse(fs.readFileSync(file(name), 'utf8')).token
    const copies = new LoginCopies()
    const startTurn = () => copies.keep(fillPrivateFolder(file('own'), file('users')).logins)
    onTestFinished(() => {
      copies.dispose()
      fs.rmSync(root, { recursive: true })
    })
    write('users/credentials/main.json', 'old')
    startTurn()
    return { file, write, tokenIn, copies, startTurn }
  }

  it('saves a renewal of the last moment, keeps the file private, and leaves no copy', () => {
    const { file, write, tokenIn, copies } = setUp()
    write('own/credentials/main.json', 'new')
    copies.dispose()
    expect(tokenIn('users/credentials/main.json')).toBe('new')
    if (process.platform !== 'win32')
      expect(fs.statSync(file('users/credentials/main.json')).mode & 0o777).toBe(0o600)
    expect(fs.readdirSync(file('own/credentials'))).toEqual([])
  })

  it('follows the user who logs in again, or out', async () => {
    const { file, write, tokenIn } = setUp()
    write('users/credentials/main.json', 'second')
    await expect.poll(() => tokenIn('own/credentials/main.json')).toBe('second')
    fs.rmSync(file('users/credentials/main.json'))
    await expect.poll(() => fs.readdirSync(file('own/credentials'))).toEqual([])
  })

  it.each(['credentials', 'credentials/main.json'])('follows no link in place of %s', (name) => {
    const { file, write, tokenIn, copies, startTurn } = setUp()
    write('other/credentials/main.json', 'other')
    const plant = () => {
      fs.rmSync(file(`own/${name}`), { recursive: true })
      fs.symlinkSync(file(`other/${name}`), file(`own/${name}`))
    }
    plant()
    startTurn()
    plant()
    copies.dispose()
    expect(['users', 'other'].map((each) => tokenIn(`${each}/credentials/main.json`))).toEqual([
      'old',
      'other',
    ])
  })
})
