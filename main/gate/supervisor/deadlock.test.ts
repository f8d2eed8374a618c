import { expect, test } from 'vitest'
import { deadlockAfter, saysTheSame } from './deadlock'

const refused = (feedback) => ({ verdict: 'refused', by: 'model', feedback })
const none = { verdict: 'none', by: 'model', feedback: 'It timed out.' }
const approved = { verdict: 'approved', by: 'model', feedback: 'Good.' }

test.each([
  ['new feedback each time', [refused('Add a test'), refused('Add the docs')], undefined],
  ['one silence', [refused('Add a test'), none], undefined],
  ['two silences', [none, none], 'silent'],
  [
    'feedback that comes back',
    [refused('Add a test.'), refused('Add the docs'), refused('add a test')],
    'repeating',
  ],
  ['the last iteration', [refused('One'), none, refused('Two'), refused('Three')], 'exhausted'],
  ['approvals, which cost no iteration', [approved, approved, approved, refused('One')], undefined],
])('after %s', (_name, reviews, expected) => {
  expect(deadlockAfter(reviews, 4)).toBe(expected)
})

test('the same demand about another thing is no repetition', () => {
  expect(saysTheSame('Add a test for parse in a.js', 'Add a test for format in b.js')).toBe(false)
  expect(saysTheSame('为登录补充测试。', '为注册补充测试。')).toBe(false)
  expect(saysTheSame('为登录补充测试。', '为登录补充测试！')).toBe(true)
})
