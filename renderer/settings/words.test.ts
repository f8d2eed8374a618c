import { expect, test } from 'vitest'
import { settingKeys } from '../../main/specs/settings'
import '../locales/i18n'
import { groupOf, itemsOf } from './catalogue'
import { wordsFor, wordsForItem } from './words'

test('every key of the configuration has a group, a label and an explanation', () => {
  const keys = settingKeys()
  const patterns = keys.map(({ pattern }) => pattern)
  expect(patterns).toContain('gate.checks.*')
  expect(patterns.filter((pattern) => groupOf(pattern) === 'other')).toEqual([])
  expect(patterns.filter((pattern) => wordsFor(pattern).about === '')).toEqual([])
  expect(itemsOf(keys).filter((item) => wordsForItem(item).about === '')).toEqual([])
})
