import fs from 'node:fs'
import path from 'node:path'
import { unlessMissing, writeFileAtomic } from '../../system/files'
import type { AgentLaunch } from '../adapter'

type Place = Pick<AgentLaunch, 'cwd' | 'stateFolder'>

const fileOf = ({ stateFolder }: Place) => path.join(stateFolder, 'conversation-folder')

export function recordConversationFolder(place: Place): void {
  writeFileAtomic(fileOf(place), place.cwd, { durable: false })
}

/** Several agents resume a conversation in the folder where it began, whichever they are given. */
export function hasConversationMoved(place: Place): boolean {
  const began = unlessMissing(() => fs.readFileSync(fileOf(place), 'utf8'))
  return Boolean(began) && began !== place.cwd
}
