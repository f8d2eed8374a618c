import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { ProjectStore } from '../../system/project-store'
import { scratchFolder } from '../../system/testing/scratch'
import { reserveAddress } from './address'

const storeUnder = (home) => new ProjectStore('/project', path.join(scratchFolder(), home))

test('Windows gets a named pipe, of a new name each time', () => {
  const [first, second] = [1, 2].map(() => reserveAddress(storeUnder('张 三'), 'win32').address)
  expect(first).toMatch(/^\\\\\.\\pipe\\wavedeck-[0-9a-f]{32}$/)
  expect(second).not.toBe(first)
})

test.skipIf(process.platform === 'win32')(
  "a socket whose path would pass macOS's 104 bytes moves to a private folder",
  () => {
    const reserved = reserveAddress(storeUnder('张三'.repeat(20)), 'darwin')
    const folder = path.dirname(reserved.address)
    expect(Buffer.byteLength(reserved.address)).toBeLessThan(104)
    expect(fs.statSync(folder).mode & 0o777).toBe(0o700)
    reserved.dispose()
    expect(fs.existsSync(folder)).toBe(false)
  },
)
