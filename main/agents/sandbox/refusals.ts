import fs from 'node:fs'
import path from 'node:path'
import { isInside } from '../../system/files'
import { hostName, isSandboxRule, sandboxRule } from './rules'

/** The sandbox's own words, which Claude Code passes on. */
const REFUSED_HOST = /\bdeny network-outbound (\S+):(\d+)/g
/** Linux reports a write outside as the first, and macOS as the second. Node's recursive `mkdir` makes the third of it. */
export const REFUSED_WRITE =
  /read-only file system|operation not permitted|ENOENT: [a-z ]+, mkdir /i
const MENTIONED_PATH =
  /['"‘“](\/[^'"’”\n]+)['"’”]|(?:^|\s)(\/[^\s:'"]+(?: [^\s:'"/]*\/[^\s:'"]+)*):/g
const NO_CONNECTION = /ECONNREFUSED|connection refused|(?:failed to|could ?n[o']t|can't) connect/i
const LOCAL_PORT =
  /(?:localhost|127\.0\.0\.1|::1)['"\])]{0,2}(?: \([\d.:]+\))?(?::|,? port[ =]|, )(\d{2,5})\b/g
const MAKES_FOLDER = /mkdir|create directory|makedirs/i
const MAX_LINES = 20

/** The last lines of `output` that tell of a refused write or a closed port. */
export function refusalLines(output: string): string[] {
  const tells = (line: string) => REFUSED_WRITE.test(line) || NO_CONNECTION.test(line)
  return linesOf(output).filter(tells).slice(-MAX_LINES)
}

/** What the output of a command in the sandbox says to have been refused, as the rules that would allow it. */
export function refusedHosts(output: string): string[] {
  const rules = [...output.matchAll(REFUSED_HOST)].map(([, host = '', port]) =>
    sandboxRule(hostName(host, Number(port))),
  )
  return [...new Set(rules)].filter(isSandboxRule)
}

/** The same for services on this computer, such as a database. To a command on Linux, their ports are simply closed. */
export function refusedPorts(output: string): string[] {
  const ports = linesOf(output)
    .filter((line) => NO_CONNECTION.test(line))
    .flatMap((line) => [...line.matchAll(LOCAL_PORT)].map(([, port]) => port))
  const valid = ports.filter((port) => Number(port) > 0 && Number(port) < 2 ** 16)
  return [...new Set(valid)].map((port) => sandboxRule(`127.0.0.1:${port}`))
}

/**
 * The same for folders. None is proposed that holds the home folder, or that holds or lies in one of
 * `guarded`: a command can print any path, and no quick yes should open those.
 */
export function refusedFolders(
  output: string,
  { home, guarded }: { home: string; guarded: string[] },
): string[] {
  const folders = linesOf(output)
    .filter((line) => REFUSED_WRITE.test(line))
    .flatMap((line) => {
      const [, quoted, bare] = [...line.matchAll(MENTIONED_PATH)].at(-1) ?? []
      const file = quoted ?? bare
      return file ? folderFor(path.resolve(file), MAKES_FOLDER.test(line)) : []
    })
    .filter((folder) => ![home, ...guarded].some((each) => isInside(folder, each)))
    .filter((folder) => !guarded.some((each) => isInside(each, folder)))
  return [...new Set(folders)].map(sandboxRule)
}

/** Tells an agent of the user's refusal. */
export function refusalWords(rules: string[], said: string): string {
  return `The user said no to ${rules.join(', ')}. ${said}`.trim()
}

/** A longer line is data, and would be slow to search. */
function linesOf(output: string): string[] {
  return output.split('\n').filter((line) => line.length < 2000)
}

function folderFor(file: string, isFolder: boolean): string {
  const isThere = fs.statSync(file, { throwIfNoEntry: false })?.isDirectory()
  return (isThere ?? isFolder) ? file : path.dirname(file)
}
