// Run on a packaged app's binary, with its app.asar as the argument. Fails unless a terminal starts there.
const path = require('node:path')

const { spawn } = require(path.resolve(process.argv[2], 'node_modules', 'node-pty'))
const [shell, flag] = process.platform === 'win32' ? ['cmd.exe', '/c'] : ['/bin/sh', '-c']
const EXPECTED_CODE = 7

spawn(shell, [flag, `exit ${EXPECTED_CODE}`]).onExit(({ exitCode }) => {
  console.log(`The shell exited with ${exitCode}, and ${EXPECTED_CODE} was expected.`)
  process.exit(exitCode === EXPECTED_CODE ? 0 : 1)
})
