import { expect, test } from 'vitest'
import { apiFailure } from './headless/cli'

test.each([
  ['Usage credits required for 1M context', 'out_of_credit'],
  ["You're out of usage credits. Run /usage-credits to continue", 'out_of_credit'],
  ["You've hit your monthly spend limit", 'out_of_credit'],
  ['Your credit balance is too low to access the API.', 'out_of_credit'],
  ['{"error":{"type":"insufficient_quota"}}', 'out_of_credit'],
  ["You're out of extra usage · resets 3pm", 'rate_limit'],
  ['Usage limit reached. Purchase more credits, or try again in 2 hours.', 'rate_limit'],
  ['You exceeded your current quota, please check your plan and billing details.', 'rate_limit'],
])('a 429 that says %j is %s', (message, cause) => {
  expect(apiFailure(message, 429).cause).toBe(cause)
})
