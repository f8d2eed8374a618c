import path from 'node:path'

/** Each project's folder name, with as many of its parents as it takes to tell it from the others. */
export function projectName(root: string, all: string[]): string {
  const ending = (folder: string, depth: number) => folder.split(path.sep).slice(-depth).join('/')
  const others = all.filter((other) => other !== root)
  let depth = 1
  while (others.some((other) => ending(other, depth) === ending(root, depth))) depth++
  return ending(root, depth)
}
