#!/usr/bin/env node
// It imports nothing up front, so that a run's engine loads while the command line does.
async function main(): Promise<void> {
  if (process.argv[2] === 'apply') (await import('../socket/engine-process')).preloadEngine()
  const { runCommand } = await import('./run')
  await runCommand(process.argv)
}

void main()
