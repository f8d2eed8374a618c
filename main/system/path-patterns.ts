import picomatch from 'picomatch'

/** Matches relative paths against paths and globs. A folder covers what is in it, and a bare name is found in any folder. */
export function pathMatcher(patterns: string[]): (file: string) => boolean {
  const globs = patterns
    .map((pattern) => pattern.replace(/\/$/, ''))
    .filter((pattern) => pattern !== '')
    .map((pattern) => (pattern.includes('/') ? pattern.replace(/^\.?\//, '') : `**/${pattern}`))
  const matches = picomatch(
    globs.flatMap((glob) => [glob, `${glob}/**`]),
    { dot: true },
  )
  return (file) => matches(file)
}
