import { languageOf } from './languages'
import { bindingOf, isFunction, isMember, isName, lastName } from './shapes'
import { ofType, parse, type SyntaxNode } from './tree'

const isDefinition =
  ofType(`function_declaration generator_function_declaration function_signature method_definition
  method_signature abstract_method_signature class_declaration abstract_class_declaration interface_declaration
  type_alias_declaration enum_declaration internal_module function_definition class_definition method_declaration
  method_elem type_spec type_alias function_item function_signature_item struct_item enum_item union_item trait_item
  type_item mod_item macro_definition`)

/** The functions, classes, methods, types, top-level constants and exports of a file. What is local to a function is left out. */
export async function definedNames(file: string, source: string): Promise<string[]> {
  const parsed = await parse(languageOf(file), source)
  const nodes = parsed?.root.all((node) => node.role === 'body' && isFunction(node.parent)) ?? []
  return [...new Set(nodes.flatMap(namesDefinedBy))].filter(Boolean)
}

function namesDefinedBy(node: SyntaxNode): string[] {
  if (isDefinition(node)) return [node.field('name')?.text ?? '']
  if (node.type === 'type_alias_statement') return [node.parts[0]?.all().find(isName)?.text ?? '']
  if (node.type === 'export_specifier')
    return [node.field('alias')?.text ?? node.parts[0]?.text ?? '']
  if (node.type === 'namespace_export') return [node.parts[0]?.text ?? '']
  if (node.type === 'default' && node.parent?.type === 'export_statement') return ['default']
  if (node.type === 'use_declaration' && node.parts[0]?.type === 'visibility_modifier')
    return reexportedBy(node.field('argument'))

  const { target, value } = bindingOf(node) ?? {}
  if (!target || /^require\(/.test(value?.text ?? '')) return []
  if (target.text === 'module.exports')
    return value?.type === 'object'
      ? value.parts.map((entry) => (entry.field('key', 'name') ?? entry).text)
      : ['default']
  if (isMember(target))
    return /^(module\.)?exports\.|\.prototype\./.test(target.text) ? [lastName(target)] : []
  // Go gives each name of `var a, b int` the same role.
  const targets = node.children.filter(({ role }) => role === target.role)
  return targets
    .flatMap((each) => each.all(({ role }) => role === 'key').filter(isName))
    .map(({ text }) => text)
}

function reexportedBy(node: SyntaxNode | undefined): string[] {
  if (!node) return []
  if (node.type === 'use_list') return node.parts.flatMap(reexportedBy)
  const inner = node.field('list', 'alias')
  return inner ? reexportedBy(inner) : [lastName(node)]
}
