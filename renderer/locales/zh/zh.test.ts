import { expect, test } from 'vitest'
import { en } from '../en'
import { zh } from '.'

function flatten(texts, prefix = ''): [string, string][] {
  return Object.entries(texts).flatMap(([key, value]) =>
    typeof value === 'string' ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  )
}

const placeholdersIn = (text: string) => [...new Set(text.match(/\{\{.+?\}\}/g))].sort()

test('every text of the window has its Chinese, with the same placeholders', () => {
  // Chinese has one plural form.
  const english = flatten(en).filter(([key]) => !key.endsWith('_one'))
  const shapeOf = (entries) =>
    Object.fromEntries(entries.map(([key, text]) => [key, placeholdersIn(text)]))
  expect(shapeOf(flatten(zh))).toEqual(shapeOf(english))
})
