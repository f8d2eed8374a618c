import fs from 'node:fs'
import path from 'node:path'

const PROGRAM = path.resolve('e2e/support/acp-program.mjs')
const FULL = { loadSession: true, promptCapabilities: { image: true } }

/** Defines a custom agent that plays these turns, and gives a reader of what it was sent. */
export function define(sandbox, name: string, turns: object[][], capabilities: object = FULL) {
  // It can write its log there from inside the sandbox.
  const folder = path.join(sandbox.wavedeckHome, 'caches')
  const [script, log] = ['json', 'log'].map((type) => path.join(folder, `${name}.${type}`))
  sandbox.repo.write(script, JSON.stringify({ turns, capabilities }))
  const entries = () =>
    fs
      .readFileSync(log, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
  return {
    definition: { command: [process.execPath, PROGRAM, script, log], protocol: 'acp' },
    sent: (key: string) => entries().flatMap((entry) => (key in entry ? [entry[key]] : [])),
  }
}

/** Makes such an agent the default one. `own` is added to its definition. */
export function useAgent(
  sandbox,
  turns: object[][],
  { config = {}, capabilities = FULL as object, own = {} } = {},
) {
  const { definition, sent } = define(sandbox, 'small', turns, capabilities)
  const custom = { small: { ...definition, ...own } }
  sandbox.repo.configure({ agents: { default: 'small', custom }, ...config })
  return sent
}
