/** For a pure function of texts that is mostly asked the same thing again. Callers must not change its result. */
export function rememberLast<Args extends string[], T>(
  compute: (...args: Args) => T,
): (...args: Args) => T {
  let last: { args: Args; result: T } | undefined
  return (...args) => {
    if (!last?.args.every((arg, index) => arg === args[index]))
      last = { args, result: compute(...args) }
    return last.result
  }
}
