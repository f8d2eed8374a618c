import { common } from './common'
import { reasons } from './reasons'

export const en = {
  ...common,
  ...reasons,
}
