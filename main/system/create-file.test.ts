import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { leadsInside, staysInOwnFolder } from './create-file'
import { scratchFolder } from './testing/scratch'

function projectWith(links) {
  const root = path.join(scratchFolder(), 'project')
  for (const folder of ['own', 'src', '../outside/deep'])
    fs.mkdirSync(path.join(root, folder), { recursive: true })
  for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, path.join(root, name))
  return root
}

test.each([
  ['a file that is yet to be made', 'new/file', {}, true],
  ['a link to such a file', 'link', { link: 'src/new' }, true],
  ['a link to one outside', 'link', { link: '../outside/new' }, false],
  [
    'a step back from a linked folder',
    'link',
    { deep: '../outside/deep', link: 'deep/../new' },
    false,
  ],
  ['a circle of links', 'a/file', { a: 'b', b: 'a' }, false],
  ['a name with a null', 'a\0b', {}, false],
  ['a name that is too long', 'a'.repeat(5000), {}, false],
])('whether %s leads inside', (_what, name, links, expected) => {
  const root = projectWith(links)
  expect(leadsInside(root, path.join(root, name))).toBe(expected)
})

test('nothing leads inside a folder that is gone', () => {
  const gone = path.join(scratchFolder(), 'gone')
  expect(leadsInside(gone, path.join(gone, 'file'))).toBe(false)
})

test("a link in one of our folders may not lead to the project's other files", () => {
  const root = projectWith({ 'own/link': '../src', linked: '../outside' })
  const stays = (folder, name) => staysInOwnFolder(root, folder, path.join(root, folder, name))
  expect([stays('own', 'file'), stays('new', 'file')]).toEqual([true, true])
  expect([stays('own', 'link/file'), stays('linked', 'file')]).toEqual([false, false])
})
