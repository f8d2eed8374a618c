import { expect, test, vi } from 'vitest'
import { manualClock } from '../system/testing/manual-clock'
import { WorkingClock } from './working-clock'

test('only working time counts', () => {
  const time = manualClock()
  const onExpire = vi.fn()
  const clock = new WorkingClock(time, 1000, onExpire)
  clock.setWorking(true)
  time.advance(600)
  clock.setWorking(false)
  time.advance(60_000)
  clock.setWorking(true)
  time.advance(399)
  expect(onExpire).not.toHaveBeenCalled()
  time.advance(1)
  expect(onExpire).toHaveBeenCalledOnce()
})
