#!/usr/bin/env node
import { useCodeCache } from '../../system/code-cache'
import { loadEngineAhead } from '../socket/engine-process'

// Loading the engine takes longer than loading the command, so for a run the two go side by side.
const [command, ...args] = process.argv.slice(2)
if (command === 'apply' && !args.some((word) => ['--dry-run', '--help', '-h'].includes(word)))
  loadEngineAhead()

useCodeCache()
void import('./run-command').then(({ runCommand }) => runCommand(process.argv))
