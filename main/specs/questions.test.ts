import { expect, test } from 'vitest'
import { openQuestions, questionKey, recordedAnswers, vagueLines, withAnswer } from './questions'

test('finds the open questions, in either language, and no examples', () => {
  const text = [
    'Keep [NEEDS CLARIFICATION: how many?] tags.',
    '## Open Questions',
    '- [ ] Case-sensitive?',
    '  - a detail',
    '- [x] Settled?',
    '<!-- - [ ] Hidden? -->',
    '## 待澄清问题',
    '1. 需要导出吗？',
    '- 无',
    '## Impact',
    '- [ ] No question',
  ].join('\r\n')
  expect(openQuestions(text)).toEqual(['Case-sensitive?', '需要导出吗？', 'how many?'])
})

test('an answer is added and its box ticked, with no other byte changed', () => {
  const before = '# x\r\n\r\n## Open questions\r\n* [ ] One?\r\n* [ ] Two?'
  const once = withAnswer(before, 'Two?', 'Yes,\n## really <!--', 'en')
  expect(once).toBe(
    '# x\r\n\r\n## Open questions\r\n* [ ] One?\r\n* [x] Two?\r\n\r\n## Clarifications\r\n\r\n- **Q:** Two?\r\n  **A:** Yes, ## really <\\!--\r\n',
  )
  const twice = withAnswer(`${once}\r\n## Notes\r\n`, 'One?', '不', 'zh')
  expect(recordedAnswers(twice).map(({ question }) => question)).toEqual(['Two?', 'One?'])
  expect(openQuestions(twice)).toEqual([])
  expect(twice.endsWith('不\r\n\r\n## Notes\r\n')).toBe(true)
})

test("reads spec-kit's answers on one line", () => {
  expect(recordedAnswers('## Clarifications\n### Session 1\n- Q: How many? → A: Nine')).toEqual([
    { question: 'How many?', answer: 'Nine' },
  ])
})

test('vague wording is found outside code and headings', () => {
  expect(vagueLines('## TODO\nThe limit is TBD.\nUse `maybe()`.\n格式待定')).toMatchObject([
    { line: 2 },
    { line: 4 },
  ])
})

test('a wrapped question is whole, and so are its marker and its answer', () => {
  const text = [
    'Take [NEEDS CLARIFICATION: a string',
    'or a string[]?] here. Write `[NEEDS CLARIFICATION: this]` for a doubt.',
    '## Open questions',
    '- [ ] Does a long one',
    '  stay whole -> A: or B?',
    '1、无痕模式呢？',
    '',
  ].join('\n')
  const long = 'Does a long one stay whole -> A: or B?'
  expect(openQuestions(text)).toEqual([long, '无痕模式呢？', 'a string or a string[]?'])

  const answered = `${withAnswer(text, long, 'It', 'en')}  does\n`
  expect(openQuestions(answered)).not.toContain(long)
  expect(recordedAnswers(answered)).toEqual([{ question: long, answer: 'It does' }])
})

test('an answer ticks only its own question, and is never put inside an open fence', () => {
  const answered = withAnswer('## Open questions\n- [ ] C++?\n- [ ] C#?\n```\n', 'C#?', 'No', 'en')
  expect(openQuestions(answered)).toEqual(['C++?'])
  expect(recordedAnswers(answered)).toEqual([{ question: 'C#?', answer: 'No' }])
})

test.each([
  ['Is the limit > 20?', 'Is the limit < 20?'],
  ['Is it ≥ 20?', 'Is it ≤ 20?'],
  ['Wait 1.5 s?', 'Wait 15 s?'],
  ['Start at -1?', 'Start at 1?'],
  ['Is a != b?', 'Is a = b?'],
  ['Use `a && b`?', 'Use `a || b`?'],
  ['Allow 5 MB?', 'Allow 5 Mb?'],
  ['Price in €?', 'Price in £?'],
  ['Ignore .env?', 'Ignore env?'],
  ['Show 👍?', 'Show 👎?'],
])('%s is another question than %s', (one, other) => {
  const text = `## Open questions\n- [ ] ${one}\n- [ ] ${other}\n`
  expect(openQuestions(withAnswer(text, one, 'Yes', 'en'))).toEqual([other])
})

test.each([
  ['How many **tags**,  at most?', 'how many tags at most'],
  ['需要导出吗，还是 20 个？', '需要导出吗, 还是20个?'],
  ['Allow <!-- in tags?', 'Allow <\\!-- in tags?'],
])('%s is the same question as %s', (one, other) => {
  expect(questionKey(one)).toBe(questionKey(other))
})
