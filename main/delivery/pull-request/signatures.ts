import ts from 'typescript'

const { factory } = ts

export function variablesIn({
  modifiers,
  declarationList,
}: ts.VariableStatement): [string, ts.Node][] {
  return declarationList.declarations.flatMap(({ name, type, initializer }) =>
    boundNames(name).map((bound): [string, ts.Node] => {
      const isWhole = ts.isIdentifier(name)
      const shape = isWhole && !type && initializer ? shapeOf(initializer) : undefined
      const shown = isWhole ? type : undefined
      const one = factory.createVariableDeclaration(bound, undefined, shown, shape)
      const list = factory.createVariableDeclarationList([one], declarationList.flags)
      return [bound, factory.createVariableStatement(modifiers, list)]
    }),
  )
}

function boundNames(name: ts.BindingName): string[] {
  if (ts.isIdentifier(name)) return [name.text]
  return name.elements.flatMap((each) => (ts.isBindingElement(each) ? boundNames(each.name) : []))
}

/** A function's parameters and result. Any other value has no signature to show. */
export function shapeOf(value: ts.Expression): ts.Expression | undefined {
  if (!ts.isArrowFunction(value) && !ts.isFunctionExpression(value)) return undefined
  const { modifiers, typeParameters, parameters, type } = value
  const body = factory.createIdentifier('…')
  return factory.createArrowFunction(modifiers, typeParameters, parameters, type, undefined, body)
}

export function withoutBody<Node extends ts.FunctionLikeDeclaration>(node: Node): Node {
  return ts.visitEachChild(node, (child) => (child === node.body ? undefined : child), undefined)
}

export function classSignature(node: ts.ClassDeclaration): ts.Node {
  const { modifiers, name, typeParameters, heritageClauses } = node
  const members = node.members.filter(isVisible).flatMap((member) => memberSignature(member) ?? [])
  return factory.createClassDeclaration(modifiers, name, typeParameters, heritageClauses, members)
}

function isVisible(member: ts.ClassElement): boolean {
  const hasPrivateName = member.name !== undefined && ts.isPrivateIdentifier(member.name)
  return !hasPrivateName && !hasModifier(member, ts.SyntaxKind.PrivateKeyword)
}

function memberSignature(member: ts.ClassElement): ts.ClassElement | undefined {
  if (
    ts.isConstructorDeclaration(member) ||
    ts.isMethodDeclaration(member) ||
    ts.isAccessor(member)
  )
    return withoutBody(member)
  if (ts.isPropertyDeclaration(member)) {
    const { modifiers, name, questionToken, type, initializer } = member
    const shape = !type && initializer ? shapeOf(initializer) : undefined
    return factory.createPropertyDeclaration(modifiers, name, questionToken, type, shape)
  }
  return ts.isIndexSignatureDeclaration(member) ? member : undefined
}

export function hasModifier(node: ts.Node, kind: ts.ModifierSyntaxKind): boolean {
  const modifiers = ts.canHaveModifiers(node) ? ts.getModifiers(node) : undefined
  return modifiers?.some((modifier) => modifier.kind === kind) ?? false
}

/** A copy that remembers nothing of how it was quoted or laid out. */
export function normalised(root: ts.Node): ts.Node {
  const visit = (node: ts.Node): ts.Node => {
    if (ts.isStringLiteral(node)) return factory.createStringLiteral(node.text, true)
    if (ts.isNumericLiteral(node)) return factory.createNumericLiteral(node.text)
    if (ts.isNoSubstitutionTemplateLiteral(node))
      return factory.createNoSubstitutionTemplateLiteral(node.text)
    if (ts.isIdentifier(node)) return factory.createIdentifier(node.text)
    return ts.visitEachChild(node, visit, undefined, visitList) ?? node
  }
  return visit(root)
}

/** Drops a list's trailing comma along with its place in the source. */
const visitList: typeof ts.visitNodes = (
  nodes: ts.NodeArray<ts.Node> | undefined,
  visitor: ts.Visitor,
) => nodes && factory.createNodeArray([...ts.visitNodes(nodes, visitor)])
