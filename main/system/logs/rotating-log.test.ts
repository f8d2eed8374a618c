import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../testing/scratch'
import { FileTail } from './file-tail'
import { appendToLog } from './rotating-log'

test('a full log starts a new file, the oldest goes, and a reader follows', () => {
  const folder = scratchFolder()
  const file = path.join(folder, 'output.log')
  const tail = new FileTail(file)
  for (let part = 1; part <= 5; part++) {
    appendToLog(file, `part ${part}, ${'long '.repeat(6 - part)}\n`)
    expect([...tail.newLines()]).toEqual([expect.stringContaining(`part ${part}`)])
    fs.truncateSync(file, 10 * 1024 * 1024)
    fs.appendFileSync(file, '\n')
  }
  const starts = fs
    .readdirSync(folder)
    .map((name) => fs.readFileSync(path.join(folder, name), 'utf8').slice(0, 6))
  expect(starts).toEqual(['part 5', 'part 4', 'part 3', 'part 2'])
})

test('no line is split between two parts', () => {
  const file = path.join(scratchFolder(), 'output.log')
  appendToLog(file, `${'x'.repeat(10 * 1024 * 1024)}\nfirst half, `)
  appendToLog(file, 'second half\nnext\n')
  expect([...new FileTail(`${file}.1`).newLines()].slice(1)).toEqual(['first half, second half'])
  expect([...new FileTail(file).newLines()]).toEqual(['next'])
})

test('a line is given once it is whole, even if a character was split', () => {
  const file = path.join(scratchFolder(), 'log')
  const bytes = Buffer.from('一\n二\n')
  const tail = new FileTail(file)
  fs.writeFileSync(file, bytes.subarray(0, 5))
  expect([...tail.newLines()]).toEqual(['一'])
  fs.appendFileSync(file, bytes.subarray(5))
  expect([...tail.newLines()]).toEqual(['二'])
})
