import { expect, test } from 'vitest'
import { scratchFolder } from '../../system/testing/scratch'
import { usageIncrease } from './usage-increase'

const tokens = (inputTokens, outputTokens) => ({
  inputTokens,
  cachedTokens: 0,
  outputTokens,
  costUsd: 0,
})

test("a conversation's running total is counted once, and a new conversation's from nothing", () => {
  const folder = scratchFolder()
  expect(usageIncrease(tokens(100, 10), 'first', folder)).toEqual(tokens(100, 10))
  expect(usageIncrease(tokens(250, 5), 'first', folder)).toEqual(tokens(150, 0))
  expect(usageIncrease(tokens(300, 20), 'second', folder)).toEqual(tokens(300, 20))
})
