import path from 'node:path'
import { splitArguments, type Invocation } from './arguments'

export function focusGo({ args, files, readFile }: Invocation) {
  const split = splitArguments(args, {
    switches: '-v -race -short -cover -failfast -json -trimpath',
    valued:
      '-run -skip -count -timeout -tags -p -parallel -mod -shuffle -coverprofile -covermode -coverpkg -ldflags -vet',
  })
  if (!split || args.some((arg) => /^-(args|C)\b/.test(arg))) return undefined
  const folders = [...new Set(files.map((file) => path.posix.dirname(file)))]
  const patterns = (split.positionals.length > 0 ? split.positionals : ['.']).map((pattern) =>
    path.posix.join(pattern, '/'),
  )
  const isRun = (folder: string) =>
    patterns.some((pattern) =>
      pattern.endsWith('.../')
        ? `${folder}/`.startsWith(pattern.slice(0, -'.../'.length))
        : pattern === `${folder}/`,
    )
  const isOtherModule = (folder: string): boolean =>
    folder !== '.' &&
    (readFile(`${folder}/go.mod`) !== undefined || isOtherModule(path.posix.dirname(folder)))
  if (!folders.every(isRun) || folders.some(isOtherModule)) return undefined
  return [[...split.flags, ...folders.map((folder) => (folder === '.' ? '.' : `./${folder}`))]]
}
