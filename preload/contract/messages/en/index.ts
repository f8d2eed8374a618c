import { agents } from './agents'
import { common } from './common'
import { desktop } from './desktop'
import { locks } from './locks'
import { reasons } from './reasons'

export const en = {
  ...agents,
  ...common,
  ...desktop,
  ...locks,
  ...reasons,
}
