import ts from 'typescript'
import {
  classSignature,
  hasModifier,
  normalised,
  shapeOf,
  variablesIn,
  withoutBody,
} from './signatures'

const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed })
const { factory } = ts

/**
 * What a TypeScript file exports, as a signature for each name. Bodies, values, comments, layout
 * and private members are left out, so that only a change which callers can see is a difference.
 * Types are as written: nothing is inferred.
 */
export function exportsOf(fileName: string, text: string): Map<string, string> {
  const file = ts.createSourceFile(fileName, text, ts.ScriptTarget.Latest)
  // Without the source text, the printer writes every literal and list in one way.
  const blank = ts.createSourceFile(fileName, '', ts.ScriptTarget.Latest)
  const print = (node: ts.Node) => printer.printNode(ts.EmitHint.Unspecified, node, blank)
  return new Map(
    [...exportsIn(file.statements)].map(([name, nodes]) => [
      name,
      nodes.map((node) => print(normalised(node))).join('\n'),
    ]),
  )
}

function exportsIn(statements: readonly ts.Statement[]): Map<string, ts.Node[]> {
  const declared = statements.flatMap(declarationsIn)
  const byName = new Map<string, Declared[]>()
  for (const each of declared) byName.set(each.name, [...(byName.get(each.name) ?? []), each])
  const signaturesOf = (name: string) => withoutImplementation(byName.get(name) ?? [])

  const found = new Map<string, ts.Node[]>()
  for (const { name, isExported, isDefault } of declared) {
    if (isExported) found.set(isDefault ? 'default' : name, signaturesOf(name))
  }
  for (const statement of statements) {
    if (ts.isExportAssignment(statement)) {
      const { expression } = statement
      const local = ts.isIdentifier(expression) ? signaturesOf(expression.text) : []
      const shape = local.length > 0 ? expression : shapeOf(expression)
      const shown = shape ?? factory.createIdentifier('…')
      found.set('default', [...local, factory.updateExportAssignment(statement, undefined, shown)])
    } else if (ts.isExportDeclaration(statement)) {
      for (const [name, local, node] of namesIn(statement))
        found.set(name, [...(local ? signaturesOf(local) : []), node])
    }
  }
  return found
}

/** Each name of an `export … from` or `export { … }`: as exported, as declared here, and on its own. */
function namesIn(statement: ts.ExportDeclaration): [string, string | undefined, ts.Node][] {
  const { exportClause: clause, moduleSpecifier: from, isTypeOnly } = statement
  if (!clause)
    return [[`* ${from && ts.isStringLiteral(from) ? from.text : ''}`, undefined, statement]]
  if (ts.isNamespaceExport(clause)) return [[clause.name.text, undefined, statement]]
  return clause.elements.map((element) => [
    element.name.text,
    from ? undefined : (element.propertyName ?? element.name).text,
    factory.createExportDeclaration(
      undefined,
      isTypeOnly,
      factory.createNamedExports([element]),
      from,
    ),
  ])
}

interface Declared {
  name: string
  signature: ts.Node
  isExported: boolean
  isDefault: boolean
  /** The body of a function, which callers do not see if it also has overloads. */
  isImplementation: boolean
}

function withoutImplementation(declarations: Declared[]): ts.Node[] {
  const hasOverloads = declarations.some(
    ({ signature, isImplementation }) => ts.isFunctionDeclaration(signature) && !isImplementation,
  )
  return declarations
    .filter(({ isImplementation }) => !(hasOverloads && isImplementation))
    .map(({ signature }) => signature)
}

function declarationsIn(statement: ts.Statement): Declared[] {
  const declare = (name: string | undefined, signature: ts.Node): Declared => ({
    name: name ?? 'default',
    signature,
    isExported: hasModifier(statement, ts.SyntaxKind.ExportKeyword),
    isDefault: hasModifier(statement, ts.SyntaxKind.DefaultKeyword),
    isImplementation: ts.isFunctionDeclaration(statement) && statement.body !== undefined,
  })
  if (ts.isVariableStatement(statement))
    return variablesIn(statement).map(([name, signature]) => declare(name, signature))
  if (ts.isFunctionDeclaration(statement))
    return [declare(statement.name?.text, withoutBody(statement))]
  if (ts.isClassDeclaration(statement))
    return [declare(statement.name?.text, classSignature(statement))]
  if (ts.isModuleDeclaration(statement))
    return [declare(statement.name.text, namespaceSignature(statement))]
  const isAllSignature =
    ts.isInterfaceDeclaration(statement) ||
    ts.isTypeAliasDeclaration(statement) ||
    ts.isEnumDeclaration(statement)
  return isAllSignature ? [declare(statement.name.text, statement)] : []
}

function namespaceSignature(node: ts.ModuleDeclaration): ts.Node {
  const { modifiers, name, body, flags } = node
  if (!body || !ts.isModuleBlock(body)) return node
  const statements = [...exportsIn(body.statements).values()].flat().filter(ts.isStatement)
  const block = factory.createModuleBlock(statements)
  return factory.createModuleDeclaration(modifiers, name, block, flags)
}
