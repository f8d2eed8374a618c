import fs from 'node:fs'
import { describe, expect, test } from 'vitest'
import { problemsFrom, scratchProject } from './testing/fixtures'
import { readTextFile, writeReport, writeTextFile } from './text-file'

const FILE = '.cc-spec/notes.md'
const ENCODERS = {
  'utf-8': (text) => Buffer.from(text),
  'utf-16le': (text) => Buffer.from(text, 'utf16le'),
  'utf-16be': (text) => Buffer.from(text, 'utf16le').swap16(),
}
/** `实现login功能` on the second line. */
const IN_GBK = Buffer.from('610acab5cfd66c6f67696eb9a6c4dc', 'hex')

test.each([
  ['utf-8', false, 'café 书 🟩 \ufffd'],
  ['utf-8', true, 'café 书 🟩'],
  ['utf-16le', true, 'café 书 🟩'],
  ['utf-16be', true, 'café 书 🟩'],
])('%s with BOM %s is read and written as it is: %s', (charset, bom, words) => {
  const project = scratchProject()
  const saved = (text) => ENCODERS[charset](bom ? `\ufeff${text}` : text)
  const text = `- [ ] ${words}\r\nend\n`
  const file = project.write(FILE, saved(text))

  const read = readTextFile(project.root, file)
  expect(read).toEqual({ text, encoding: bom ? charset : null })
  writeTextFile(project.root, file, text.replace('[ ]', '[x]'), read.encoding)
  expect(project.bytes(FILE)).toEqual(saved(text.replace('[ ]', '[x]')))
})

test('a missing file is undefined, and an empty one is empty', () => {
  const project = scratchProject()
  expect(readTextFile(project.root, FILE)).toBeUndefined()
  project.write(FILE, '')
  expect(readTextFile(project.root, FILE).text).toBe('')
})

describe('refuses to read', () => {
  const NAMES_ENCODING = {
    message: expect.stringContaining('another encoding'),
    remedy: expect.stringContaining('save it as UTF-8'),
  }
  const damaged = Buffer.concat([Buffer.from('实现登录功能\n'), Buffer.from([0xff, 0x0a])])

  test.each([
    [
      'more than 5 MB',
      Buffer.alloc(5 * 1024 * 1024 + 1, 'a'),
      { message: expect.stringContaining('5 MB') },
    ],
    ['damaged UTF-8', damaged, { line: 2 }],
    ['GBK', IN_GBK, { line: 2, ...NAMES_ENCODING }],
    ['Windows-1252', Buffer.from('café \x96 \x93à la carte\x94', 'latin1'), NAMES_ENCODING],
    ['UTF-16 without a BOM', Buffer.from('- [ ] plan', 'utf16le'), NAMES_ENCODING],
    ['text with a zero byte', `${'a'.repeat(98)}\n\nb\0`, { line: 3 }],
    [
      'UTF-32',
      Buffer.from('\xff\xfe\0\0p\0\0\0', 'latin1'),
      { remedy: expect.stringContaining('UTF-8') },
    ],
  ])('%s', (_, content, problem) => {
    const project = scratchProject()
    project.write(FILE, content)
    expect(problemsFrom(() => readTextFile(project.root, FILE))).toMatchObject([
      { file: FILE, ...problem },
    ])
  })

  test('a folder', () => {
    const project = scratchProject()
    project.write(`${FILE}/inner`, '')
    expect(problemsFrom(() => readTextFile(project.root, FILE))[0].message).toContain('folder')
  })
})

describe('links', () => {
  test.each([
    ['the file', FILE, 'src/notes.md', FILE],
    ['a folder above it', '.cc-spec/changes', 'src', '.cc-spec/changes/new/notes.md'],
    ['.cc-spec itself', '.cc-spec', '../outside', FILE],
  ])('nothing is written when %s leads out', (_, link, target, file) => {
    const project = scratchProject()
    project.write('src/notes.md', 'mine')
    project.write('../outside/notes.md', 'mine')
    if (link !== '.cc-spec') fs.mkdirSync(project.at('.cc-spec'))
    fs.symlinkSync(project.at(target), project.at(link))

    expect(problemsFrom(() => writeTextFile(project.root, file, 'new'))[0].message).toContain(
      'leads out',
    )
    expect([project.read('src/notes.md'), project.read('../outside/notes.md')]).toEqual([
      'mine',
      'mine',
    ])
    expect(fs.readdirSync(project.at('src'))).toEqual(['notes.md'])
  })

  test('one that stays inside is written through, and kept', () => {
    const project = scratchProject()
    fs.symlinkSync(project.write('.cc-spec/real.md', 'old'), project.at(FILE))
    writeTextFile(project.root, FILE, 'new')
    expect(project.read('.cc-spec/real.md')).toBe('new')
    expect(fs.lstatSync(project.at(FILE)).isSymbolicLink()).toBe(true)
  })
})

test('a report may be larger than any file that is read', () => {
  const project = scratchProject()
  writeReport(project.root, '.cc-spec/report.md', 'x'.repeat(6_000_000))
  expect(() => readTextFile(project.root, '.cc-spec/report.md')).toThrow('over the limit')
})
