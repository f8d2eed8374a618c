import type { Translation } from '../keys'
import { common } from './common'
import { reasons } from './reasons'

const texts = {
  ...common,
  ...reasons,
}

export const zh: Translation<typeof texts> = texts
