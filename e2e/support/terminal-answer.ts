import { spawn } from 'node-pty'
import { builtFile } from './build'
import type { Sandbox } from './sandbox'

const QUESTION = /\[y\/n\]/i

/** Runs a command in a terminal, answers its question, and gives all that it printed. */
export function runAnswering(sandbox: Sandbox, args: string[], answer: string): Promise<string> {
  const options = { cwd: sandbox.repo.path, env: sandbox.env, cols: 200 }
  const terminal = spawn(process.execPath, [builtFile('main/cli.js'), ...args], options)
  let screen = ''
  terminal.onData((data) => {
    const wasAsked = QUESTION.test(screen)
    screen += data
    if (!wasAsked && QUESTION.test(screen)) terminal.write(answer)
  })
  return new Promise((resolve) => terminal.onExit(() => resolve(screen)))
}
