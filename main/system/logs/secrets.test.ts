import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { openLog } from './log'
import { hideSecrets, learnSecrets, newToken, SecretFilter } from './secrets'
import { scratchFolder } from '../testing/scratch'

learnSecrets({
  SOME_API_KEY: 'made-up-key-made',
  PGPASSWORD: 'two $& words',
  SIGNING_KEY: 'first-line-of-it\r\nsecond-line-of-it',
  DATABASE_URL: 'postgres://app:made-up-password@localhost/app',
  SHORT_TOKEN: 'yes',
  SSH_AUTH_SOCK: '/run/agent.sock',
  MAX_THINKING_TOKENS: '10000000',
  GIT_AUTHOR_NAME: 'Test Author',
})

test.each([
  ['a made-up-key-made b', 'a [hidden SOME_API_KEY] b'],
  ['two $& words', '[hidden PGPASSWORD]'],
  ['second-line-of-it', '[hidden SIGNING_KEY]'],
  ['//app:made-up-password@localhost', '//app:[hidden DATABASE_URL]@localhost'],
])('%s is hidden', (text, hidden) => expect(hideSecrets(text)).toBe(hidden))

test('settings that are no secrets stay', () => {
  const text = 'yes /run/agent.sock 10000000 Test Author'
  expect(hideSecrets(text)).toBe(text)
})

test('a secret is hidden wherever its text is divided, and nothing else is lost', () => {
  const text = `made-up-key-made ${newToken()} made-up`
  for (let size = 1; size <= text.length; size++) {
    const filter = new SecretFilter()
    const pieces = text.match(new RegExp(`.{1,${size}}`, 'g'))
    expect(pieces.map((piece) => filter.push(piece)).join('') + filter.end()).toBe(
      '[hidden SOME_API_KEY] [hidden token] made-up',
    )
  }
})

test("the engine's log hides what an error quotes", () => {
  const file = path.join(scratchFolder(), 'engine.log')
  const { log, dispose } = openLog(file)
  log.error({ err: new Error(`${newToken()} made-up-key-made`) }, 'It failed')
  dispose()
  const { err } = JSON.parse(fs.readFileSync(file, 'utf8'))
  expect(err.message).toBe('[hidden token] [hidden SOME_API_KEY]')
})
