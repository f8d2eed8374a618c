import { parseConfig, readConfig } from '.'
import { configFile, projectPath } from '../paths'
import { readTextFile, writeTextFile } from '../text-file'
import type { Patch } from '../yaml/patch'
import { patchYaml } from '../yaml/patch-text'

/** Sets keys of `config.yaml`, keeping its comments, order and line ends. A broken file is left alone, and none is made. */
export function updateConfig(root: string, patch: Patch): void {
  readConfig(root)
  const file = configFile(root)
  const { text = '', encoding } = readTextFile(root, file) ?? {}
  const updated = patchYaml(text, patch, projectPath(root, file))
  parseConfig(root, updated)
  if (updated !== text) writeTextFile(root, file, updated, encoding)
}
