import { expect, test } from 'vitest'
import { exportsOf } from './exports'

const of = (text, file = 'a.ts') => Object.fromEntries(exportsOf(file, text))

test('every form of export is found, without its body', () => {
  const found = of(`
    function local(a: number): string { return String(a) }
    const hidden = 1
    export { local as renamed }
    export { a, type B } from './other'
    export * from './all'
    export * as space from './space'
    export function over(a: string): void
    export function over(a: number): void
    export function over(a: unknown) {}
    export const arrow = async <T,>(a: T): Promise<T> => a, limit: number = 3
    export const { x, y: [z] } = source
    export enum Kind { One = 1 }
    export namespace Inner { export type Shown = 1; const secret = 2 }
    export default class Store extends Base {
      #id = 1
      private cache = new Map()
      constructor(readonly name: string) { super() }
      get size(): number { return 1 }
      save(tag: string): void { this.cache.clear() }
    }
    const text = 'export const notReally = 1'
  `)
  expect(Object.keys(found).sort()).toEqual([
    '* ./all',
    'B',
    'Inner',
    'Kind',
    'a',
    'arrow',
    'default',
    'limit',
    'over',
    'renamed',
    'space',
    'x',
    'z',
  ])
  expect(found.renamed).toBe('function local(a: number): string;\nexport { local as renamed };')
  expect(found.over).toBe(
    'export function over(a: string): void;\nexport function over(a: number): void;',
  )
  expect(found.arrow).toBe('export const arrow = async <T>(a: T): Promise<T> => …;')
  expect(found.limit).toBe('export const limit: number;')
  expect(found.Inner).not.toContain('secret')
  expect(found.default.replace(/\s+/g, ' ')).toBe(
    'export default class Store extends Base { constructor(readonly name: string); get size(): number; save(tag: string): void; }',
  )
})

test('layout, quotes, comments and bodies make no difference, and types do', () => {
  const plain = of(
    `export type A = { k: 'x' | 1 }\nexport function f(a: A, b = { c: 2 }) { return 1 }`,
  )
  const restyled = `\uFEFF/** Hello */\r\nexport type A = {\r\n  // why\r\n  k:\r\n  | "x"\r\n  | 1;\r\n};
    export function f(\n  a: A,\n  b = { c: 2, },\n) { return 2 }`
  expect(of(restyled)).toEqual(plain)
  expect(of(`export type A = { k: 'y' | 1 }`).A).not.toBe(plain.A)
})

test('components and broken files are read too', () => {
  expect(
    of('const App = (props: P) => <b>{props.a}</b>\nexport default App', 'a.tsx').default,
  ).toBe('const App = (props: P) => …;\nexport default App;')
  expect(Object.keys(of('export function whole(): void {}\nexport const = {{{ `'))).toContain(
    'whole',
  )
})
