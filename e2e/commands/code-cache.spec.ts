import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from '../support/fixtures'

test('compiled code is kept for the next command, and made again if it is damaged @quick', async ({
  sandbox,
}) => {
  sandbox.repo.plan([{ id: 'A', wave: 1 }])
  fs.mkdirSync(sandbox.wavedeckHome)
  const list = () => sandbox.run(['list', 'tasks', '--format', 'simple'])
  const listed = { code: 0, stdout: 'A pending\n', stderr: '' }
  expect(await list()).toMatchObject(listed)
  const cache = path.join(sandbox.wavedeckHome, 'code-cache')
  const folder = path.join(cache, fs.readdirSync(cache)[0])
  const files = fs.readdirSync(folder).map((name) => path.join(folder, name))
  const identities = () => files.map((file) => fs.statSync(file).ino)
  const first = identities()
  expect(first.length).toBeGreaterThan(0)

  expect(await list()).toMatchObject(listed)
  expect(identities()).toEqual(first)

  const damaged = files.map((file) => fs.readFileSync(file).fill(0, 100))
  files.forEach((file, index) => fs.writeFileSync(file, damaged[index]))
  fs.writeFileSync(path.join(folder, 'of-an-older-build.js'), '')
  expect(await list()).toMatchObject(listed)
  expect(files.filter((file, index) => fs.readFileSync(file).equals(damaged[index]))).toEqual([])
  expect(fs.readdirSync(folder)).toHaveLength(files.length)
})
