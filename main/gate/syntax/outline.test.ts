import { expect, test } from 'vitest'
import { definedNames } from './outline'
import { sameCode } from './same-code'

test.each([
  [
    'a.ts',
    `import { x } from 'x'
     export const LIMIT = 1, { a: renamed, b } = x
     export default class Cart { items = []; add(item) { const local = 1; function inner() {} } }
     interface Item {}; type Id = string; enum Size { Small }
     const total = (count) => { let sum }
     export { total as sum }`,
    'LIMIT renamed b default Cart items add Item Id Size total sum',
  ],
  [
    'a.cjs',
    "const fs = require('fs')\nexports.a = 1\nmodule.exports = { b, c: 1, d() {} }",
    'a b c d',
  ],
  [
    'a.py',
    'import os\nLIMIT = 1\n@cache\ndef total(a=1):\n  local = 1\nclass Cart:\n  def add(self):\n    self.x = 1',
    'LIMIT total Cart add',
  ],
  [
    'a.go',
    'package a\nconst Limit = 1\nvar a, b int\ntype Cart struct{}\nfunc (c Cart) Add() { local := 1 }\nfunc Total() {}',
    'Limit a b Cart Add Total',
  ],
  [
    'a.rs',
    'use x::y;\npub use x::{a, b as c};\nconst LIMIT: u8 = 1;\nstruct Cart;\nimpl Cart { fn add() { let local = 1; } }\nenum Size {}',
    'a c LIMIT Cart add Size',
  ],
  ['a.rb', 'def total; end', ''],
])('the names that %s defines', async (file, source, expected) => {
  expect((await definedNames(file, source)).join(' ')).toBe(expected)
})

test.each([
  [
    'a.js',
    `f("it's", {"a": 1}, x => x);`,
    "// Why.\nf(\n  'it\\'s',\n  { a: 1, },\n  (x) => (x),\n)\r\n",
  ],
  [
    'a.ts',
    "type A = 'a' | 'b'; interface B { a: 1, b: 2 }; g(x => x)",
    'type A =\n | "a"\n | "b"\ninterface B {\n a: 1\n b: 2\n}\ng((x) => x)',
  ],
  ['a.jsx', 'f(<p>a <b /></p>)', "f(<p>\n a{' '}\n <b />\n</p>)"],
  [
    'a.tsx',
    'const a = <p id="a">Two words</p>',
    "const a = (\n <p id='a'>\n  Two\n  words\n </p>\n)",
  ],
  [
    'a.py',
    "from a import b, c\ndef f():\n  'Old.'\n  return g('a', f'{b}') + \\\n 1",
    'from a import (\n  b,\n  c,\n)\ndef f():\n    """New."""\n    return (g("a", f"{b}",) + 1)  # Why.',
  ],
  [
    'a.go',
    'package a\nfunc f() { g(1, 2); h() }',
    'package a\n\n// Why.\nfunc f() {\n\tg(\n1,\n2,\n)\n\th()\n}',
  ],
  [
    'a.rs',
    'fn f() { assert_eq!(a, 1); match a { 1 => {}, _ => g() } }',
    '/// Why.\nfn f() {\n assert_eq!(\n a,\n 1,\n );\n match a { 1 => {} _ => g(), }\n}',
  ],
])('%s is the same code when it is reformatted', async (file, a, b) => {
  expect(await sameCode(file, a, b)).toBe(true)
})

test.each([
  ['a.js', 'f((a + b) * c)', 'f(a + b * c)'],
  ['a.js', "f('a b')", "f('a  b')"],
  ['a.js', "f('1')", 'f(1)'],
  ['a.js', 'f(`a ${b} c`)', 'f(`a ${b}  c`)'],
  ['a.js', 'f([a, ,])', 'f([a])'],
  ['a.js', 'function f() { return a }', 'function f() { return\na }'],
  ['a.js', 'for (;a;) f()', 'for (;;a) f()'],
  ['a.js', 'f(a', 'f( a'],
  ['a.py', 'if a:\n  f()\n  g()', 'if a:\n  f()\ng()'],
  ['a.py', 'f((a,))', 'f((a))'],
  ['a.py', "f('a\\nb')", "f(r'a\\nb')"],
  ['a.py', "f(f'{a:.2f}')", "f(f'{a:.3f}')"],
  ['a.py', 'def f():\n  """>>> f()\n  1"""', 'def f():\n  """>>> f()\n  2"""'],
  [
    'a.go',
    'package a\nfunc Example() {\n f()\n // Output:\n // 1\n}',
    'package a\nfunc Example() {\n f()\n // Output:\n // 2\n}',
  ],
  ['a.go', 'package a', '//go:build ignore\n\npackage a'],
  ['a.rs', 'fn f() { a }', 'fn f() { a; }'],
  ['a.rs', 'fn f() { assert!(a == 1) }', 'fn f() { assert!(a != 1) }'],
  [
    'a.rs',
    '/// ```\n/// assert!(a);\n/// ```\nfn f() {}',
    '/// ```\n/// assert!(b);\n/// ```\nfn f() {}',
  ],
  ['a.rb', 'a', 'a'],
])('in %s, %j is not known to be the same code as %j', async (file, a, b) => {
  expect(await sameCode(file, a, b)).toBe(false)
})

test.each([
  ['a.js', "import a from './a'\nconst { b } = require('./b')\nf()", "import a from '../a'\nf()"],
  ['a.py', 'from a import b\nf()', 'import c\nf()'],
  ['a.go', 'package a\nimport "a"\nvar b = f()', 'package a\nimport ("b"; "c")\nvar b = f()'],
  ['a.rs', 'use a::b;\nfn f() {}', 'use c::b;\nfn f() {}'],
])('the imports of %s are ignored only on request', async (file, a, b) => {
  expect(await sameCode(file, a, b)).toBe(false)
  expect(await sameCode(file, a, b, { ignoreImports: true })).toBe(true)
  expect(await sameCode(file, a, b.replace('f()', 'g()'), { ignoreImports: true })).toBe(false)
})
