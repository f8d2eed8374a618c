/** Caches the last result of a pure function of strings. Callers must not change the result. */
export function memoizeLast<Args extends string[], T>(
  compute: (...args: Args) => T,
): (...args: Args) => T {
  let last: { args: Args; result: T } | undefined
  return (...args) => {
    if (!last?.args.every((arg, index) => arg === args[index]))
      last = { args, result: compute(...args) }
    return last.result
  }
}
