import type { Language } from '../languages'
import {
  argumentsOf,
  bindingOf,
  functionName,
  isAssignment,
  isBinary,
  isBoolean,
  isCall,
  isFunction,
  isIncrement,
  isMember,
  isName,
  isNumber,
  isString,
  lastName,
  negatedIn,
  operatorOf,
  receiverOf,
  unwrapped,
} from '../shapes'
import { ofType, type SyntaxNode } from '../tree'

/** `float` is only Rust's, where it does not mix with whole numbers. */
export type Kind = 'number' | 'float' | 'string' | 'boolean' | 'list'

const TYPES: [Kind, RegExp][] = [
  ['float', /^f(32|64)$/],
  ['number', /^(number|u?int(8|16|32|64)?|float(32|64)?|[iu](8|16|32|64|128|size))$/],
  ['string', /^(string|str|String)$/],
  ['boolean', /^bool(ean)?$/],
  ['list', /^(readonly )?[\w.]+\[\]$|^(Array|Vec)<.*>$|^[Ll]ist(\[.*\])?$|^\[\]/],
]
/** What the standard libraries' functions and methods give. */
const SCRIPT_CALLS: [Kind, RegExp][] = [
  ['number', /^(Number|parseInt|parseFloat|indexOf|findIndex|charCodeAt|getTime)$/],
  [
    'string',
    /^(String|join|trim(Start|End)?|to(Upper|Lower)Case|toFixed|toString|toISOString|replace(All)?|pad(Start|End)|repeat|substring|charAt|stringify|encodeURIComponent)$/,
  ],
  [
    'boolean',
    /^(Boolean|includes|startsWith|endsWith|some|every|test|has|isArray|isNaN|isInteger|isFinite)$/,
  ],
  ['list', /^(map|flatMap|filter|split|sort|toSorted|toReversed)$/],
]
const CALLS: Partial<Record<Language, [Kind, RegExp][]>> = {
  python: [
    ['number', /^(len|int|float|round|sum|abs|ord|floor|ceil|sqrt)$/],
    [
      'string',
      /^(str|repr|join|[lr]?strip|upper|lower|title|capitalize|format|[lr]just|zfill|strftime|isoformat)$/,
    ],
    [
      'boolean',
      /^(bool|any|all|isinstance|startswith|endswith|is(digit|alpha|alnum|upper|lower|space))$/,
    ],
    ['list', /^(list|sorted|split|splitlines|findall)$/],
  ],
  go: [
    ['number', /^(len|u?int(8|16|32|64)?|float(32|64))$/],
    ['string', /^(string|Sprintf?|Itoa)$/],
  ],
  rust: [
    ['number', /^len$/],
    ['boolean', /^(matches|is_empty|contains(_key)?|starts_with|ends_with)$/],
  ],
}
const COMPARISON = /^([<>]=?|[=!]==?|(not )?in|is( not)?|instanceof)$/
export const LOGICAL = /^(&&|\|\||and|or)$/
const MAX_DEPTH = 8

const isList = ofType('array list list_comprehension')

export function kindOfType(type = ''): Kind | undefined {
  return TYPES.find(([, pattern]) => pattern.test(type))?.[0]
}

export function typeText(node: SyntaxNode | undefined): string | undefined {
  return node?.text.replace(/^:\s*/, '')
}

/** Tells the kind of an expression where literals, declared types or well-known functions make it plain. */
export class Kinds {
  /** For each name, its declared type or its first value, wherever it is introduced. */
  private readonly declarations = new Map<string, (string | SyntaxNode | undefined)[]>()
  private readonly known = new Map<string, Kind | undefined>()
  /** These do not mix with other numbers. */
  private readonly hasBigInts: boolean

  constructor(
    nodes: SyntaxNode[],
    private readonly language: Language,
    private readonly outer?: Kinds,
  ) {
    this.hasBigInts = outer?.hasBigInts ?? /\b(\d+n|BigInt|bigint)\b/.test(nodes[0]?.text ?? '')
    for (const node of nodes) {
      for (const [name, origin] of declaredBy(node))
        if (!this.declarations.get(name)?.push(origin)) this.declarations.set(name, [origin])
    }
  }

  of(expression: SyntaxNode | undefined, depth = 0): Kind | undefined {
    if (!expression || depth > MAX_DEPTH) return undefined
    const node = unwrapped(expression)
    const isRust = this.language === 'rust'
    if (isNumber(node)) {
      if (/[nj]$/.test(node.text)) return undefined
      return isRust && /^[\d_]+(\.|[ef])/.test(node.text) ? 'float' : 'number'
    }
    if (isString(node)) return isRust || /^r?b/i.test(node.text) ? undefined : 'string'
    if (isBoolean(node)) return 'boolean'
    if (isList(node)) return 'list'
    // Rust's `!` also flips the bits of a number.
    if (negatedIn(node)) return isRust ? this.of(node.parts[0], depth + 1) : 'boolean'
    if (isBinary(node)) return this.ofOperation(node, depth + 1)
    if (isCall(node)) return this.ofCall(node, depth + 1)
    if (node.type === 'type_cast_expression') return kindOfType(node.field('type')?.text)
    if (
      node.type === 'member_expression' &&
      !node.text.includes('?.') &&
      lastName(node) === 'length'
    )
      return 'number'
    if (isMember(node)) return (this.outer ?? this).ofName(`.${lastName(node)}`, depth + 1)
    return isName(node) ? this.ofName(node.text, depth + 1) : undefined
  }

  private ofName(name: string, depth: number): Kind | undefined {
    const origins = this.declarations.get(name)
    if (!origins) return this.outer?.ofName(name, depth)
    if (!this.known.has(name)) {
      this.known.set(name, undefined)
      const [only, ...others] = new Set(
        origins.map((origin) =>
          typeof origin === 'string' ? kindOfType(origin) : this.of(origin, depth),
        ),
      )
      if (others.length === 0) this.known.set(name, only)
    }
    return this.known.get(name)
  }

  private ofOperation(node: SyntaxNode, depth: number): Kind | undefined {
    const operator = operatorOf(node)
    if (COMPARISON.test(operator)) return 'boolean'
    const [left, right] = node.parts.map((part) => this.of(part, depth))
    const isStatic = this.language === 'go' || this.language === 'rust'
    if (LOGICAL.test(operator))
      return isStatic || (left === 'boolean' && right === 'boolean') ? 'boolean' : undefined
    if (!/^(\+|-|\*\*?|\/\/?|%)$/.test(operator)) return undefined

    if (this.language === 'rust') return isNumber(node.parts[0]) ? right : left
    if (operator === '+') {
      if (left === 'string' || right === 'string') return 'string'
      return isStatic || this.language === 'python'
        ? (left ?? right)
        : left === right
          ? left
          : undefined
    }
    // Python gives these operators to texts, lists, sets, dates and paths too.
    if (this.language === 'python')
      return left === 'number' && right === 'number'
        ? 'number'
        : left === 'string' && operator !== '-' && operator !== '/'
          ? left
          : undefined
    return this.hasBigInts ? undefined : 'number'
  }

  private ofCall(call: SyntaxNode, depth: number): Kind | undefined {
    const name = lastName(call)
    const receiver = receiverOf(call)?.text
    if (call.type === 'new_expression') return undefined
    if (receiver === 'Math') return 'number'
    if (this.language === 'python' && !receiver && /^(min|max)$/.test(name))
      return argumentsOf(call).some(isNumber) ? 'number' : undefined
    const isOwn = receiver === undefined || /^(self|this)$/.test(receiver)
    const declared = isOwn ? this.ofName(`${name}()`, depth) : undefined
    return (
      declared ??
      (CALLS[this.language] ?? SCRIPT_CALLS).find(([, pattern]) => pattern.test(name))?.[0]
    )
  }
}

/** A field's name starts with a dot, and a function's ends in `()`. */
function declaredBy(node: SyntaxNode): [string, string | SyntaxNode | undefined][] {
  if (isFunction(node)) {
    const isAsync = node.children.some(({ text, role }) => role === null && /^async\b/.test(text))
    return [
      [
        `${functionName(node)}()`,
        isAsync ? undefined : typeText(node.field('return_type', 'result')),
      ],
    ]
  }
  const binding = bindingOf(node)
  const isField = /field_de|property_signature/.test(node.type)
  const isParameter = node.parent?.role === 'parameters' || node.role === 'parameter'
  if (!binding && !isField && !isParameter) return []
  // `+=` and `++` leave the kind as it was.
  if (isIncrement(node) || (isAssignment(node) && /.=$/.test(operatorOf(node)))) return []

  const isOptional = node.children.some(({ type }) => type === '?')
  const origin = isOptional
    ? undefined
    : (typeText(node.field('type')) ?? binding?.value ?? node.field('value'))
  const named = node.children.filter(({ role }) => role === 'name' || role === 'pattern')
  const targets = named.length > 0 ? named : [binding?.target ?? node.parts[0] ?? node]
  return targets.map(unwrapped).flatMap((target): ReturnType<typeof declaredBy> => {
    if (isMember(target) || isField) return [[`.${lastName(target)}`, origin]]
    return isName(target) ? [[target.text, origin]] : []
  })
}
