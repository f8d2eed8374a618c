import type { Translation } from '../keys'
import { agents } from './agents'
import { common } from './common'
import { desktop } from './desktop'
import { locks } from './locks'
import { reasons } from './reasons'

const texts = {
  ...agents,
  ...common,
  ...desktop,
  ...locks,
  ...reasons,
}

export const zh: Translation<typeof texts> = texts
