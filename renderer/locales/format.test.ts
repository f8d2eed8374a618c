import i18next from 'i18next'
import { expect, it } from 'vitest'
import { msg } from '#contract/message'
import { formatReason, formatScore } from './format'
import './i18n'

it('never rounds a score up to the threshold', () => {
  expect([79.99, 80, 100 * 0.57, 200 / 3].map(formatScore)).toEqual(['79.9', '80', '57', '66.6'])
})

it('renders a reason in the window’s language, and leaves what an agent said alone', async () => {
  const question = 'Is {{task}} or $t(common.now) right? Try again.'
  const asks = { code: 'question', text: msg('reason.question', { question }) }

  expect(formatReason(asks)).toBe(`Asks: ${question}`)
  await i18next.changeLanguage('zh-CN')
  expect(formatReason(asks)).toBe(`提问：${question}`)
  await i18next.changeLanguage('en')
})
