import { expect, test } from 'vitest'
import { fitOnScreen } from './fit-on-screen'

const laptop = { x: 0, y: 25, width: 1280, height: 775 }
const monitor = { x: -2560, y: 0, width: 2560, height: 1440 }
const onMonitor = { x: -2000, y: 100, width: 1440, height: 900 }

test('a window stays where it was while its screen is there', () => {
  expect(fitOnScreen(onMonitor, [laptop, monitor])).toEqual(onMonitor)
  expect(fitOnScreen(onMonitor, [laptop])).toBeUndefined()
})

test('a window that sticks out is brought in', () => {
  expect(fitOnScreen({ ...onMonitor, x: 1000 }, [monitor, laptop])).toEqual(laptop)
})
