import path from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder, writeFile } from '../../system/testing/scratch'
import { chooseEditor } from './editor'

function choose(installed, variables) {
  const PATH = scratchFolder()
  for (const name of installed) writeFile(path.join(PATH, name), '', { mode: 0o755 })
  const { program, needsTerminal } = chooseEditor(
    { PATH, ...variables },
    { file: '/a b.ts', line: 7 },
  )
  return [path.basename(program.file), ...program.args, needsTerminal]
}

test('VISUAL comes first, then an editor with a window, then EDITOR', () => {
  expect(choose(['code', 'zed'], { VISUAL: 'zed --wait' })).toEqual([
    'zed',
    '--wait',
    '/a b.ts:7',
    false,
  ])
  expect(choose(['code', 'vim'], { EDITOR: 'vim' })).toEqual(['code', '--goto', '/a b.ts:7', false])
  expect(choose(['vim'], { EDITOR: 'vim' })).toEqual(['vim', '+7', '/a b.ts', true])
  expect(choose(['my editor'], { EDITOR: '"my editor" -x' })).toEqual([
    'my editor',
    '-x',
    '/a b.ts',
    true,
  ])
})

test('with no editor, the remedy names the variable and the file', () => {
  expect(() => choose([], {})).toThrow(/VISUAL.*\/a b\.ts/)
})
