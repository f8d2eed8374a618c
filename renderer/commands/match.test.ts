import { expect, test } from 'vitest'
import { rank } from './match'

const found = (entries, query) => rank(entries, query).map(({ label }) => label)
const labelled = (...labels) => labels.map((label) => ({ label }))

test('the whole label beats its start, a word, a part of a word and a keyword', () => {
  const entries = [
    { label: 'Store', keywords: 'add-tags' },
    ...labelled('Vintage', 'Pick a tag', 'Tags on disk', 'Tag', 'Login'),
  ]
  expect(found(entries, 'tag')).toEqual(['Tag', 'Tags on disk', 'Pick a tag', 'Vintage', 'Store'])
})

test('every word must be there, in any order', () => {
  expect(found(labelled('Run the change', 'Run the task'), ' cha  run')).toEqual(['Run the change'])
})

test('case, accents and width do not matter, and nothing is a pattern', () => {
  const entries = labelled('Résumé', '运行变更', 'a.*b')
  expect(found(entries, 'ＲESUME')).toEqual(['Résumé'])
  expect(found(entries, '变更')).toEqual(['运行变更'])
  expect(found(entries, '.*')).toEqual(['a.*b'])
})

test('what cannot be chosen comes last, and the rest keeps its order', () => {
  const entries = [{ label: 'Stop', blocked: 'Nothing runs.' }, ...labelled('Stop b', 'Stop a')]
  expect(found(entries, 'stop')).toEqual(['Stop b', 'Stop a', 'Stop'])
  expect(found(entries, '')).toEqual(['Stop b', 'Stop a', 'Stop'])
})
