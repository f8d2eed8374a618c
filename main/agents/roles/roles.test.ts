import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { DEFAULT_CONFIG } from '../../specs/config'
import { english } from '../../system/testing/english'
import { scratchFolder, writeFile } from '../../system/testing/scratch'
import { clearSessionRoles, initRoles, setRoles } from './edit'
import { resolveRoles, rolesLine } from './resolve'
import { rolesFilePath } from './roles-file'

const CUSTOM = { Mine: { command: ['mine'] } }
const text = (keys) => JSON.stringify({ schemaVersion: 1, ...keys })

function project(agent = DEFAULT_CONFIG.agent) {
  const root = scratchFolder()
  const environment = { HOME: scratchFolder() }
  const config = { agent, customAgents: CUSTOM }
  const file = (scope) => rolesFilePath(scope, root, environment)
  return {
    root,
    environment,
    config,
    file,
    write: (scope, content) => writeFile(file(scope), content),
    read: (scope) => fs.readFileSync(file(scope), 'utf8'),
    resolve: () => resolveRoles(root, environment, config),
  }
}

test('the first usable file wins whole, and what it omits is the default', () => {
  const place = project({ name: 'Mine', command: ['mine'] })
  const defaults = { executor: 'Mine', reviewer: 'claude', documenter: 'Mine', designer: ['Mine'] }
  expect(place.resolve()).toMatchObject({ source: 'default', roles: defaults })
  place.write('system', text({ reviewer: 'gemini' }))
  expect(place.resolve().roles.reviewer).toBe('gemini')
  place.write('project', text({ executor: 'codex+opencode' }))
  expect(place.resolve().roles).toEqual({ ...defaults, executor: 'codex+opencode' })
})

test.each([
  ['{ not json', 'not valid JSON'],
  ['', 'empty'],
  ['[]', 'not a JSON object'],
  ['{"executor":"codex"}', 'no schemaVersion'],
  [text({ schemaVersion: 2 }), 'schemaVersion is "2"'],
  [text({ enabled: false }), 'switched off'],
  [text({ enabled: 'False' }), 'switched off'],
  [text({ enabled: 'maybe' }), 'neither true nor false'],
  [text({ executor: 'constructor' }), 'cannot be "constructor"'],
  [text({ executor: ['codex', 'gemini'] }), 'one agent'],
  [text({ designer: [7] }), "not an agent's name"],
])('%j is skipped, with its reason', (content, reason) => {
  const place = project()
  place.write('session', content)
  place.write('system', text({ executor: 'gemini' }))
  expect(english(place.resolve())).toMatchObject({
    source: `system:${place.file('system')}`,
    skipped: [{ file: place.file('session'), reason: expect.stringContaining(reason) }],
  })
})

test('a file reads and is edited as it was saved, with its unknown keys', () => {
  const place = project()
  const saved = (executor) => {
    const keys = {
      _meta: { by: '张' },
      SchemaVersion: 1,
      Executor: executor,
      designer: 'mine, Codex',
    }
    const json = `\ufeff${JSON.stringify(keys, null, '\t')}\n`
    return Buffer.from(json.replaceAll('\n', '\r\n'), 'utf16le')
  }
  place.write('project', saved(' Gemini CLI '))
  expect(place.resolve().roles).toMatchObject({ executor: 'gemini', designer: ['Mine', 'codex'] })
  setRoles(place, 'project', { executor: 'codex' })
  expect(fs.readFileSync(place.file('project'))).toEqual(saved('codex'))
})

test('a new session file starts from the file that it hides, and joins the ignore file', () => {
  const place = project()
  const ignoreFile = path.join(place.root, '.autoflow/.gitignore')
  place.write('project', text({ reviewer: 'gemini', searcher: 'codex' }))
  fs.writeFileSync(ignoreFile, 'state.json')
  setRoles(place, 'session', { executor: 'codex' })
  setRoles(place, 'session', { documenter: 'codex' })
  expect(JSON.parse(place.read('session'))).toMatchObject({
    executor: 'codex',
    reviewer: 'gemini',
    searcher: 'codex',
  })
  expect(fs.readFileSync(ignoreFile, 'utf8')).toBe('state.json\n/roles.session.json\n')
})

test('no edit overwrites a broken file, or follows a link out of the project', () => {
  const place = project()
  place.write('project', '{ broken')
  expect(() => setRoles(place, 'project', { executor: 'codex' })).toThrow('not valid JSON')
  expect(initRoles(place).created).toBe(false)
  expect(place.read('project')).toBe('{ broken')

  const linked = project()
  fs.symlinkSync(scratchFolder(), path.join(linked.root, '.autoflow'))
  expect(() => setRoles(linked, 'session', {})).toThrow('leads out of this project')
  expect(() => clearSessionRoles(linked)).toThrow('leads out of this project')

  const aliased = project()
  fs.mkdirSync(path.join(aliased.root, '.autoflow'))
  fs.writeFileSync(path.join(aliased.root, 'package.json'), text({}))
  fs.symlinkSync('../package.json', path.join(aliased.root, '.autoflow/roles.json'))
  expect(() => setRoles(aliased, 'project', {})).toThrow("leads out of this project's .autoflow/")
})

test('the signature changes with any roles file, and the line is one line', () => {
  const place = project()
  place.write('project', text({ executor: 'opencode' }))
  const { signature } = place.resolve()
  expect(place.resolve().signature).toBe(signature)
  place.write('system', text({}))
  expect(place.resolve().signature).not.toBe(signature)

  const [, json] = /^\[CCA_ROLES_V1\] (.+)$/.exec(rolesLine(place.root, place.resolve()))
  expect(JSON.parse(json)).toEqual({
    proto: 'cca.roles.v1',
    source: `project:${place.file('project')}`,
    repoRoot: place.root,
    roles: { schemaVersion: 1, enabled: true, ...place.resolve().roles, executor: 'opencode' },
  })
})
