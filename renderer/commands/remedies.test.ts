import { expect, test } from 'vitest'
import { en } from '#contract/messages/en/index'
import { REMEDIES } from './remedies'

test('no remedy in the window tells the user to type a wavedeck command', () => {
  const typed = Object.entries(en)
    .filter(([key, text]) => key.endsWith('.remedy') && /`wavedeck [a-z]/.test(text))
    .map(([key]) => key)
  // Pull requests have dialogs of their own.
  const inWindow = typed.filter((key) => !key.startsWith('pr.'))
  expect(inWindow.length).toBeGreaterThan(10)
  expect(inWindow.filter((key) => !(key in REMEDIES))).toEqual([])
})
