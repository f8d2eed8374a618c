import { expect, test } from 'vitest'
import { problemsFrom, scratchProject } from '../testing/fixtures'
import { readConfig } from '.'

test.each([
  ['gate.checks.test: npm test', 1, 'has dots'],
  ['gate:\n  checks.test: npm test', 2, 'has dots'],
  ['gate:\n  checks:\n  test: npm test', 3, 'not under `checks:`'],
])('%j is refused, since its check would never run', (text, line, cause) => {
  const project = scratchProject()
  project.write('.cc-spec/config.yaml', text)
  expect(problemsFrom(() => readConfig(project.root))).toMatchObject([
    { line, message: expect.stringContaining(cause) },
  ])
})

test('config.yml is read, unless config.yaml would hide it', () => {
  const project = scratchProject()
  project.write('.cc-spec/config.yml', 'gate: { checks: { a.b: make } }')
  expect(readConfig(project.root).gate.checks).toEqual({ 'a.b': 'make' })
  project.write('.cc-spec/config.yaml', '')
  expect(problemsFrom(() => readConfig(project.root))).toMatchObject([
    { file: '.cc-spec/config.yml' },
  ])
})
