import { expect, test } from 'vitest'
import { fillTemplate, oneLine } from './text'

test('a line is never cut inside a character, since half of one is not valid text', () => {
  expect([3, 4, 5, 6].map((length) => oneLine('a🙂🙂🙂', length))).toEqual([
    'a…',
    'a🙂…',
    'a🙂…',
    'a🙂🙂…',
  ])
})

test('a template keeps a placeholder that has no value, whatever its name', () => {
  expect(fillTemplate('{{a}} {{b}} {{constructor}}', { a: '{{b}}' })).toBe(
    '{{b}} {{b}} {{constructor}}',
  )
})
