/** Each says that a test uses a name or a signature which the code lacks. The group is that name, where it is given. */
const MISFITS = [
  // JavaScript
  /does not provide an export named '([\w$]+)'/,
  /Named export '([\w$]+)' not found/,
  /([\w$]+)\)? is not a (?:function|constructor)/,
  /ReferenceError: ([\w$]+) is not defined/,
  /has no exported member (?:named )?'([\w$]+)'/,
  /Cannot find (?:module|package) '(?:[^']*\/)?([\w.-]+)'/,
  /Failed to (?:resolve import|load url) "?(?:[^\s"]*\/)?([\w.-]+)/,
  // Python
  /cannot import name '(\w+)'/,
  /No module named '([\w.]+)'/,
  /(?:module '[\w.]+'|'(?!NoneType|int'|str'|list'|dict'|float'|bool'|tuple')\w+' object|type object '\w+') has no attribute '(\w+)'/,
  /NameError: name '(\w+)' is not defined/,
  /(\w+)\(\) (?:got an unexpected keyword argument|missing \d+ required|takes .{0,40}positional argument)/,
  // Go, Rust, Java, Ruby
  /\.go:\d+:\d+: (?:undefined: ([\w.]+)|(?:too many|not enough) arguments)/,
  /error\[E\d+\]: (?:cannot find \w+|no \w+ named|unresolved import) `([\w:]+)`/,
  /cannot find symbol\s+symbol:\s+\w+ (\w+)/,
  /(?:undefined method|uninitialized constant) [`']?([\w:]+)/,
]

export function isMisfit(message: string): boolean {
  return MISFITS.some((pattern) => pattern.test(message))
}

/** The names that tests asked for in vain. They say nothing of a test's inputs or expected values. */
export function missingNames(output: string): string[] {
  const names = MISFITS.flatMap((pattern) =>
    [...output.matchAll(new RegExp(pattern, 'g'))].flatMap(([, name]) => name ?? []),
  )
  return [...new Set(names)].slice(0, 10)
}
