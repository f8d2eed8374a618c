import path from 'node:path'
import { expect, test } from 'vitest'
import { projectName } from './project-names'

test('projects with one folder name get as many parents as tell them apart', () => {
  const all = ['/a/work/app', '/b/work/app', '/a/play/app', '/a/site'].map(path.normalize)
  expect(all.map((root) => projectName(root, [...all, root]))).toEqual([
    'a/work/app',
    'b/work/app',
    'play/app',
    'site',
  ])
})
