import { InvalidArgumentError } from 'commander'

/** Takes a command's exit code. */
export type Finish = (exitCode: number) => void

export const CHANGE_HELP = 'its name or id (default: the newest)'
export const AGENT_HELP = 'its id from `wavedeck status`'
export const JSON_HELP = 'print one JSON value, and nothing else, on stdout'

export function wholeNumber(lowest: number, highest: number): (text: string) => number {
  return (text) => {
    const value = Number(text)
    if (/^\d+$/.test(text) && value >= lowest && value <= highest) return value
    throw new InvalidArgumentError(`Give a whole number from ${lowest} to ${highest}.`)
  }
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value]
}

/** For an option that may be repeated, and whose values may also be given as one list. */
export function separatedBy(separator: RegExp): (value: string, earlier?: string[]) => string[] {
  return (value, earlier = []) => {
    const names = value.split(separator).map((name) => name.trim())
    return [...earlier, ...names.filter(Boolean)]
  }
}

/** Makes actions that load their code only when they run, so that quick commands start quickly. */
export function lazily(finish: Finish) {
  return <Args extends unknown[]>(load: () => Promise<(...args: Args) => Promise<number>>) =>
    async (...args: Args) =>
      finish(await (await load())(...args))
}
