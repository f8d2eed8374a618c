import path from 'node:path'
import { wavedeckHome } from '../../system/home'

export function preferencesFile(): string {
  return path.join(wavedeckHome(), 'preferences.json')
}
