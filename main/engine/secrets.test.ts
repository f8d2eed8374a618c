import { execFileSync } from 'node:child_process'
import { generateKeyPairSync } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { BRANCH, eventually, openDeck } from './testing/deck'

const SECRET = 'made-up-4f1c9a77d2e0'
const shell = (agent, script) =>
  execFileSync('sh', ['-ec', script], { cwd: agent.launch.cwd, env: agent.launch.environment })

function open(gate = {}, files = {}) {
  const deck = openDeck({
    plan: [[1, 'A']],
    files: { '.gitignore': '.env\n', ...files },
    config: { worktree: { copy: ['.env'] }, gate: { max_rounds: 1, ...gate } },
  })
  deck.repository.write('.env', `PORT=3000\nDB_PASSWORD=postgres\nPAY_SECRET="${SECRET}"\n`)
  return deck
}

async function play(deck, script) {
  await deck.call('run.start')
  const agent = await deck.agent('A')
  shell(agent, script)
  agent.finish()
  await deck.ended()
  return deck.task('A')
}

test.each([
  ['a copy of a copied file', 'cp .env .env.test', 'PAY_SECRET in .env.test'],
  ['an encoded copy', 'base64 < .env | fold -w 20 > env.b64', 'PAY_SECRET in env.b64'],
  ['a value of the environment', 'echo "$DEPLOY_TOKEN" > build.log', 'DEPLOY_TOKEN in build.log'],
  ['a private key', 'printf %s "$PEM" > server.pem', 'in server.pem'],
])('%s is in no commit, even if the work is accepted', async (_what, script, named) => {
  const deck = open()
  const PEM = generateKeyPairSync('rsa', { modulusLength: 1024 }).privateKey.export({
    type: 'pkcs1',
    format: 'pem',
  })
  Object.assign(deck.repository.environment, { DEPLOY_TOKEN: 'made-up-token-77', PEM })
  const task = await play(deck, script)
  expect(task.reason.text).toContain(named)

  await deck.call('task.accept', { task: 'A', why: 'In a hurry' })
  expect(await deck.ended()).toEqual({ A: 'failed' })
  expect(deck.repository.run('log', '--all', '--not', 'main')).toBe('')
})

test("a secret in an agent's last words is hidden", async () => {
  const deck = open()
  await deck.call('run.start')
  ;(await deck.agent('A')).endTurn(`Cannot do: ${SECRET} was refused`)
  await deck.ended()
  const task = await deck.task('A')
  expect(task.lastMessage).toBe('Cannot do: [hidden PAY_SECRET] was refused')
  expect(JSON.stringify(task)).not.toContain(SECRET)
})

test('a secret that the agent committed and took out again is not in the history that is merged', async () => {
  const deck = open()
  const task = await play(
    deck,
    'cp .env copy; git add copy; git commit -qm Oops; git rm -q copy; git commit -qm Mend',
  )
  expect(task.status).toBe('completed')
  expect(deck.repository.run('log', '-p', BRANCH)).not.toContain(SECRET)
})

test.each([
  ['the user allows', { allow_secrets: ['docs/'] }, {}],
  ['the project has already', {}, { '.env.example': `PAY_SECRET=${SECRET}` }],
])('a value that %s is no secret, and neither is an ordinary word', async (_who, gate, files) => {
  const task = await play(
    open(gate, files),
    'mkdir docs; cp .env docs/example; echo postgres > db.txt',
  )
  expect(task.status).toBe('completed')
})

test('a secret that no gate has seen is not landed', async () => {
  const deck = open()
  const at = await deck.spawn('fix')
  const agent = await deck.agent('fix')
  agent.finish()
  await deck.ended(at)
  shell(agent, 'cp .env left.txt')
  await expect(deck.call('delivery.land', at)).rejects.toThrow('PAY_SECRET in left.txt')
})

test("a check's log never holds a secret, even while the check runs", async () => {
  const pieces = `printf 'a made-up-4f'; sleep 0.1; echo '1c9a77d2e0' >&2; echo b | tee /dev/stderr`
  const deck = open({ checks: { test: `test ! -e A.txt || { ${pieces}; sleep 600; }` } })
  await deck.call('run.start')
  ;(await deck.agent('A')).finish()
  const logs = () =>
    fs
      .readdirSync(deck.store.folder, { recursive: true, withFileTypes: true })
      .filter(({ name }) => name.endsWith('.log'))
      .map(({ parentPath, name }) => fs.readFileSync(path.join(parentPath, name), 'utf8'))
  const log = await eventually(() => logs().find((text) => text.endsWith('b\nb\n')))
  expect(log).toBe('a [hidden PAY_SECRET]\nb\nb\n')
})
