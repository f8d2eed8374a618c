import { fromSections } from '#contract/messages/sections'
import type { Translation } from '#contract/messages/translation'
import type { en } from '../en'
import { board } from './board'
import { commands } from './commands'
import { documents } from './documents'
import { editing } from './editing'
import { fleet } from './fleet'
import { forge } from './forge'
import { frame } from './frame'
import { locks } from './locks'
import { recap } from './recap'
import { review } from './review'
import { roles } from './roles'
import { scoring } from './scoring'
import { secondOpinions } from './second-opinions'
import { settings } from './settings'
import { timeline } from './timeline'
import { verdict } from './verdict'
import { workflow } from './workflow'

const texts = fromSections(
  frame,
  board,
  timeline,
  commands,
  locks,
  editing,
  scoring,
  verdict,
  workflow,
  documents,
  fleet,
  forge,
  recap,
  review,
  roles,
  secondOpinions,
  settings,
)

export const zh: Translation<typeof en, typeof texts> = texts
