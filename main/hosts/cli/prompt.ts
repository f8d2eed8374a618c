import readline from 'node:readline/promises'

/** With no terminal attached, nothing prompts. */
export function canPrompt(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY)
}

/** Empty if the user gives no answer, or ends the input. */
export async function askLine(question: string): Promise<string> {
  const terminal = readline.createInterface({ input: process.stdin, output: process.stderr })
  const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('')))
  // Readline swallows Ctrl+C, which should end the command here as anywhere.
  terminal.once('SIGINT', () => process.kill(process.pid, 'SIGINT'))
  try {
    return (await Promise.race([terminal.question(`${question} `).catch(() => ''), closed])).trim()
  } finally {
    terminal.close()
  }
}

export async function confirm(question: string): Promise<boolean> {
  return /^y(es)?$/i.test(await askLine(`${question} [y/N]`))
}
