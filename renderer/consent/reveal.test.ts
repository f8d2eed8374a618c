import { expect, test } from 'vitest'
import { reveal } from './reveal'

test('text keeps its layout, and still hides nothing', () => {
  expect(reveal('ls -l\n\trm\u202e x\r', { keepsLayout: true })).toEqual([
    { kind: 'text', text: 'ls -l\n\trm' },
    { kind: 'hidden', text: 'U+202E' },
    { kind: 'text', text: ' x' },
    { kind: 'hidden', text: '\\r' },
  ])
})
