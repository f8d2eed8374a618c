import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { closingQuestion } from './closing-question'
import labelled from './endings.yaml?raw'

const { finished, asks } = parse(labelled)

test.each(finished)('%j leaves the work to the gate', (message) => {
  expect([undefined, 'offer']).toContain(closingQuestion(message)?.weight)
})

test.each(asks)('%j needs the user', (message) => {
  expect(['open', 'decision']).toContain(closingQuestion(message)?.weight)
})

test.each([
  ['', undefined],
  ['Anything else?', undefined],
  ['Done. Shall I add tests too?', 'offer'],
  ['Done. Shall I go on?', 'open'],
  ['Done. Which port should it use?', 'decision'],
  ['I cannot finish this.', 'decision'],
])('the weight of %j is %s', (message, weight) => {
  expect(closingQuestion(message)?.weight).toBe(weight)
})

test('gives the question with its options, and not what came before', () => {
  expect(closingQuestion('I read the code.\n\nWhich one?\n\n- Red\n- Blue').text).toBe(
    'Which one? - Red - Blue',
  )
})
