import { expect, test } from 'vitest'
import { readBoxes } from './boxes'

test('reads every kind of box', () => {
  const boxes = readBoxes(
    '\ufeff- [ ] a\r\n  * [X] b \n3) [ x ] c\n+ [-] d\n- 【√】e\n- [/] f\n[x] g',
  )
  expect(boxes).toEqual([
    { text: 'a', checked: false, skipped: false },
    { text: 'b', checked: true, skipped: false },
    { text: 'c', checked: true, skipped: false },
    { text: 'd', checked: false, skipped: true },
    { text: 'e', checked: true, skipped: false },
    { text: 'f', checked: false, skipped: false },
    { text: 'g', checked: true, skipped: false },
  ])
})

test.each([
  '- [x](https://example.com)',
  '- [1] A reference',
  '- []string is a type',
  '[x]: https://example.com',
  'Tick it as - [x] when done',
  '> - [x] quoted',
  '- [ ]',
  '```\n- [x] fenced\n```',
  '- ```md\n  - [x] fenced in a list\n  ```',
  '````\n```\n- [x] still fenced\n````',
  '<!--\n- [x] hidden\n-->',
])('finds none in %j', (markdown) => {
  expect(readBoxes(markdown)).toEqual([])
})

test('code in a line opens no fence and no comment', () => {
  const boxes = readBoxes('```a``` is code\n- [ ] Strip <!-- from pages\n- [ ] b')
  expect(boxes.map(({ text }) => text)).toEqual(['Strip <!-- from pages', 'b'])
})
