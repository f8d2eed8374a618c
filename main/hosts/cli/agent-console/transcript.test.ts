import { stripVTControlCharacters } from 'node:util'
import { expect, test } from 'vitest'
import { showEvent, showPrompt, showRequest } from './transcript'

const shown = (text, type = 'message') =>
  stripVTControlCharacters(showEvent({ type, text }, '/w')).trim()

test('a message shows no marks of Markdown, and its code stays as written', () => {
  const message = [
    '## What I did',
    'It **now** calls `total()`, see [the *docs*](https://example.test/a). 2 * 3 = 6 in snake_case_name.',
    '* one\n* two\n  1. nested',
    '```js\nconst a = `**b**`\n\n  more()\n```',
  ]
  expect(shown(message.join('\n\n')).split('\n')).toEqual([
    ...['What I did', ''],
    'It now calls total(), see the docs (https://example.test/a). 2 * 3 = 6 in',
    ...['snake_case_name.', ''],
    ...['- one', '- two', '  1. nested', ''],
    ...['  const a = `**b**`', '  ', '    more()'],
  ])
  expect(shown('**Reading** the `plan`', 'thought')).toBe('Reading the plan')
})

const PROSE = 'everything between considerable words '.repeat(4).trim()

test.each([
  ['message', () => shown(PROSE)],
  ['list item', () => shown(`- ${PROSE}`)],
  ['thought', () => shown(PROSE, 'thought')],
  ['error', () => shown(PROSE, 'error')],
  ['prompt', () => showPrompt(PROSE)],
  [
    'question',
    () => showRequest({ type: 'questions', questions: [{ question: PROSE, options: [] }] }, '/w'),
  ],
])('a long %s is broken between words', (_, show) => {
  const lines = stripVTControlCharacters(show()).split('\n')
  expect(lines.filter((line) => line.length > 80)).toEqual([])
  expect(lines.map((line) => line.trim()).join(' ')).toContain(PROSE)
})

test('neither an escape nor deep nesting in a message harms the terminal', () => {
  const text = showEvent({ type: 'message', text: 'a &#27;]0;b&#7; \x1b[2J' }, '/w')
  expect([text.includes('\x1b]'), text.includes('\x1b[2J')]).toEqual([false, false])
  expect(shown(`${'> '.repeat(500)}deep`)).toContain('deep')
})
