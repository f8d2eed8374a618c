import { expect, test } from 'vitest'
import packager from '../../../electron-builder.config.cjs'
import { windowsAppId } from './app-id'

test("the packaged app has the id of the installer's shortcut", () => {
  expect(windowsAppId(true)).toBe(packager.appId)
})
