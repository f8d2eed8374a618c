import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../testing/scratch'
import { openLog } from './log'
import { hideSecrets, learnSecrets, newToken, SecretFilter } from './secrets'

learnSecrets({
  SOME_API_KEY: 'made-up-key-made',
  PGPASSWORD: 'two $& words',
  SIGNING_KEY: 'first-line-of-it\r\nsecond-line-of-it',
  DATABASE_URL: 'postgres://app:made-up-password@localhost/app',
  LONGER_KEY: 'made-up-key-made-longer',
  QUOTED_SECRET: 'say "made\\up"',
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
  ['\x1b[1mmade-\x1b[31m\x1b[Kup\x1b[m-key-made\x1b[0m', '\x1b[1m[hidden SOME_API_KEY]\x1b[0m'],
  ['two%20%24%26%20words', '[hidden PGPASSWORD]'],
  [JSON.stringify('say "made\\up"'), '"[hidden QUOTED_SECRET]"'],
  ['cut off: second-line-o…', 'cut off: [hidden SIGNING_KEY]…'],
])('%s is hidden', (text, hidden) => expect(hideSecrets(text)).toBe(hidden))

test('settings that are no secrets stay', () => {
  const text = 'yes /run/agent.sock 10000000 Test Author'
  expect(hideSecrets(text)).toBe(text)
})

test('a secret is hidden wherever its text is divided, and nothing else is lost', () => {
  const text = `made-up-key-made ${newToken()} made-up-key-made-longer two \x1b[31m$& words\x1b[m made-up`
  for (let size = 1; size <= text.length; size++) {
    const filter = new SecretFilter()
    const pieces = text.match(new RegExp(`.{1,${size}}`, 'g'))
    expect(pieces.map((piece) => filter.push(piece)).join('') + filter.end()).toBe(
      '[hidden SOME_API_KEY] [hidden token] [hidden LONGER_KEY] [hidden PGPASSWORD]\x1b[m made-up',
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
