import { expect, test } from 'vitest'
import { sharedFiles } from './overlaps'

test('each pair that has files in common is given once, with those files', () => {
  const touched = new Map([
    ['a', ['x', 'y', 'y']],
    ['b', ['y', 'x', 'z']],
    ['c', ['z']],
    ['d', ['w']],
  ])
  expect(sharedFiles(touched)).toEqual([
    { pair: ['a', 'b'], files: ['y', 'x'] },
    { pair: ['b', 'c'], files: ['z'] },
  ])
})
