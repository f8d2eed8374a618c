const LABEL =
  /^\s*(?:[-*+]\s+)?[*_]{0,2}(?:change[sd]? tests?|修改测试|更改测试)\s*(?:[*_]{0,2}\s*[:：]\s*(?:\*\*|__)?(?=\s|$)|[*_]{0,2}[:：])(.*)$/i
const BULLET = /^\s*[-*+]\s+(?!\[.?\]|\*\*[^/*]+\*\*)(.+)$/

/** The paths and patterns of a task's `**Changes tests**:` lines: on the line, or in a list below it. */
export function announcedTests(description: string): string[] {
  const values: string[] = []
  let isInList = false
  for (const line of description.split('\n')) {
    const label = LABEL.exec(line)?.[1]?.trim()
    const bullet = isInList ? BULLET.exec(line)?.[1] : undefined
    if (label !== undefined) isInList = label === ''
    else if (!bullet && line.trim() !== '') isInList = false
    values.push(label ?? bullet ?? '')
  }
  return values.flatMap(pathsIn)
}

function pathsIn(value: string): string[] {
  const quoted = [...value.matchAll(/`([^`]+)`/g)].map(([, inside = '']) => inside)
  // A comma inside braces belongs to the pattern.
  const words = quoted.length > 0 ? quoted : (value.match(/(?:\{[^{}]*\}|[^\s,;，；、])+/g) ?? [])
  return words
    .map((word) =>
      word
        .trim()
        .replaceAll('\\', '/')
        .replace(/^\.?\/|[/.。]$/g, ''),
    )
    .filter((word) => word !== '')
}
