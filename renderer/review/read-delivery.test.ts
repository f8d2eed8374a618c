import { expect, test, vi } from 'vitest'
import { request } from '../bridge/client'
import { readDelivery } from './read-delivery'

vi.mock('../bridge/client', () => ({ request: vi.fn(() => new Promise(() => {})) }))

test('those who ask together share a request, and one that is on its way is not joined', async () => {
  const asked = () => request.mock.calls.map(([, { change }]) => change)
  const [first, second] = ['a', 'a', 'b'].map((change) => readDelivery({ project: '/p', change }))
  await vi.waitFor(() => expect(asked()).toEqual(['a', 'b']))
  expect(second).toBe(first)

  expect(readDelivery({ project: '/p', change: 'a' })).not.toBe(first)
  await vi.waitFor(() => expect(asked()).toEqual(['a', 'b', 'a']))
})
