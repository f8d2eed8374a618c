// Fails when a command, key, label or file that the manual names has changed.
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { createProgram } from '../../main/hosts/cli/program'
import { parseConfig } from '../../main/specs/config'
import { findKey } from '../../main/specs/config/settings'
import { en } from '../../renderer/locales/en'
import { codeBlocksOf, PAGES, projectRoot, proseOf, withoutInlineCode } from './pages'

const GUIDES = PAGES.filter((page) => /^README|tutorial|troubleshooting|gate|how-to/.test(page))

const withDescendants = (command) => [command, ...command.commands.flatMap(withDescendants)]

test('the command line accepts every command in a guide', async () => {
  const lines = GUIDES.flatMap((page) => codeBlocksOf(page, 'sh'))
    .flatMap((block) => block.split('\n'))
    .filter((line) => line.startsWith('wavedeck '))
  expect(lines).toContain('wavedeck diff accents')
  for (const line of lines) {
    const [, ...words] = line.replace(/ +# .*/, '').match(/"[^"]*"|\S+/g)
    const program = await createProgram(words)
    for (const command of withDescendants(program)) command.action(() => {})
    await expect(program.parseAsync(words, { from: 'user' }), line).resolves.toBe(program)
  }
})

test('every configuration in a guide is read without a warning', () => {
  const blocks = GUIDES.flatMap((page) => codeBlocksOf(page, 'yaml'))
  expect(blocks).not.toEqual([])
  for (const block of blocks) expect(parseConfig(projectRoot, block).warnings, block).toEqual([])
})

test('every configuration key that a page names exists', () => {
  const KEY =
    /`((?:gate|worktree|subagent|supervisor|scoring|budget|lock|logs|snapshots|pr)\.[a-z_.]+)[`:]/g
  const keys = PAGES.flatMap((page) => [...proseOf(page).matchAll(KEY)].map(([, key]) => key))
  expect(keys).toContain('gate.max_rounds')
  for (const key of new Set(keys)) expect(() => findKey(key), key).not.toThrow()
})

test('bold words in a guide are labels of the window, unless they are a sentence', () => {
  const textsOf = (value) =>
    typeof value === 'string' ? [value] : Object.values(value).flatMap(textsOf)
  const labels = textsOf(en).map((text) => text.replace('{{base}}', 'main'))
  const bold = GUIDES.flatMap((page) =>
    [...withoutInlineCode(proseOf(page)).matchAll(/\*\*(\w[^*]*[^*.])\*\*/g)].map(([, words]) =>
      words.replace(/\s+/g, ' '),
    ),
  )
  expect(bold).toContain('Try the demo')
  expect(bold.filter((words) => !labels.includes(words))).toEqual([])
})

test('every file and folder that the architecture names exists', () => {
  const paths = ['main', 'preload'].flatMap((folder) =>
    fs
      .readdirSync(path.join(projectRoot, folder), { recursive: true, encoding: 'utf8' })
      .map((name) => `/${folder}/${name.replaceAll(path.sep, '/')}`),
  )
  const named = [...proseOf('docs/architecture.md').matchAll(/`(\w[\w/-]*)(\.ts|\/)`/g)].map(
    ([, name, ending]) => (ending === '/' ? `/${name}/` : `/${name}.ts`),
  )
  expect(named).toContain('/tasks/job.ts')
  expect(named.filter((name) => !paths.some((each) => each.includes(name)))).toEqual([])
})
