import { expect, test } from 'vitest'
import { authorizedPath } from './guard'

const HOST = '127.0.0.1:4000'
const admit = (url, headers = {}) =>
  authorizedPath({ url, headers: { host: HOST, ...headers } }, 'secret')

test('the token admits a request, from a forwarded port too', () => {
  expect(admit('/secret/')).toBe('')
  expect(admit('/secret/assets/app.js?v=1', { origin: `http://${HOST}` })).toBe('assets/app.js')
  expect(admit('/secret/socket', { host: 'localhost:9', origin: 'http://localhost:9' })).toBe(
    'socket',
  )
})

test.each(['/', '//', '/secre/', '/secrets/', '/Secret/', '/secreé/', '/a/secret/', '/?secret/'])(
  '%s is refused',
  (url) => expect(admit(url)).toBeUndefined(),
)

test.each([
  { host: undefined },
  { host: 'example.test:4000' },
  { host: '127.0.0.1.example.test' },
  { origin: 'null' },
  { origin: 'http://127.0.0.1:3000' },
  { origin: 'http://example.test' },
])('%j is refused, token or not', (headers) => {
  expect(admit('/secret/', headers)).toBeUndefined()
})
