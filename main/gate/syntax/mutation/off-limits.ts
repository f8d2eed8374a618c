import {
  bindingOf,
  branchingOf,
  calleeOf,
  functionName,
  isCall,
  isFunction,
  isImport,
  isReturn,
  isThrow,
  lastName,
  statementsOf,
  unwrapped,
} from '../shapes'
import { ofType, type SyntaxNode } from '../tree'

const LOGGING =
  /^((this|self|\w{1,2})\.)?_*(console|(\w*_)?log(ger|ging)?|LOG(GER)?|\w*Logger|slog|zap|warnings|tracing)(\.|::)|^(debug|trace|info|warn|error|dbg|e?print(ln)?|pprint|log)$|^fmt\.Print|std(out|err)\.write$/
const MAKES_ERROR =
  /(Error|Exception|Warning)(::\w+)?$|^(errors\.\w+|fmt\.Errorf|Err|anyhow|(Promise\.)?reject)$|\.(expect|map_err|ok_or(_else)?|(with_)?context)$/
const ABORTS =
  /^(panic|unreachable|todo|unimplemented|bail|exit|(std::)?process(\.|::)(exit|abort)|sys\.exit|os\.Exit|log\.(Fatal|Panic)\w*)$/
const ASSERTS = /^((debug_)?assert(_\w+|\.\w+)?|invariant|ensure)$/
const ERROR_WORDING = /err(or)?s?$|^err|(message|msg|warning|reason|usage)s?$/i

const isNeverMutated =
  ofType(`ERROR decorator attribute_item inner_attribute_item type type_annotation type_arguments
  type_parameters array_type type_alias_declaration interface_declaration enum_declaration ambient_declaration
  type_declaration type_alias_statement struct_item enum_item type_item const_block assert_statement case_pattern
  match_pattern macro_definition token_tree jsx_attribute`)
const TYPE_ROLES = ['type', 'return_type', 'result', 'pattern', 'key', 'length']

/** Code that no test is expected to pin down, or that cannot change and still compile. */
export function isOffLimits(node: SyntaxNode): boolean {
  const { parent } = node
  if (!node.isNamed || node.isComment || isImport(node) || isNeverMutated(node)) return true
  if (TYPE_ROLES.includes(node.role ?? '') || isThrow(parent)) return true
  // A label must stay different from the others.
  if (node.role === 'value' && /^(switch|expression)_case$/.test(parent?.type ?? '')) return true
  if (node.role === 'arguments' && parent && MAKES_ERROR.test(calleeText(parent))) return true
  if (isCall(node)) {
    const isTagged = node.field('arguments')?.type === 'template_string'
    return (
      isTagged ||
      isLogging(node) ||
      isAssertion(node) ||
      ABORTS.test(calleeText(node)) ||
      /^(require|import)$/.test(calleeText(node))
    )
  }
  // Go runs `init` on import, and `Error` words an error.
  if (isFunction(node))
    return (
      /^(test_\w+|Error)$/.test(functionName(node)) ||
      (node.type === 'function_declaration' && node.text.startsWith('func init('))
    )
  if (/^(class_declaration|class_definition|impl_item)$/.test(node.type))
    return /(Error|Exception)$/.test(node.field('name', 'type')?.text ?? '')
  return /^(import\.meta\.vitest|__name__ ==|require\.main ===?)/.test(
    branchingOf(node)?.condition.text ?? '',
  )
}

export function calleeText(node: SyntaxNode): string {
  // Only the end of a long chain of calls says what is called.
  return isCall(node) ? (calleeOf(node)?.text.slice(-100) ?? '') : ''
}

function isLogging(node: SyntaxNode): boolean {
  const call = unwrapped(node)
  // A bare `log` whose value is used is a logarithm.
  const isLogarithm = calleeText(call) === 'log' && call.parent?.type !== 'expression_statement'
  return LOGGING.test(calleeText(call)) && !isLogarithm
}

export function isAssertion(node: SyntaxNode): boolean {
  return node.type === 'assert_statement' || ASSERTS.test(calleeText(node))
}

/** Whether a statement throws, panics or gives an error. A test notices that without asserting anything. */
export function raises(statement: SyntaxNode): boolean {
  const node = unwrapped(statement)
  if (isThrow(node) || ABORTS.test(calleeText(node))) return true
  const returned = isReturn(node) ? node.parts[0] : node
  const last = returned?.type === 'expression_list' ? returned.parts.at(-1) : returned
  if (!last) return false
  const isGoError =
    returned?.type === 'expression_list' &&
    /^(err|(\w+\.)?Err[A-Z]\w*|&?\w*Error\{.*)$/s.test(last.text)
  return isGoError || /^(errors\.\w+|fmt\.Errorf|Err|(Promise\.)?reject)$/.test(calleeText(last))
}

export function onlyLogs(block: SyntaxNode): boolean {
  return statementsOf(block).every(isLogging)
}

/** Whether a text is kept under a name that is usual for an error's message. */
export function isErrorWording(node: SyntaxNode): boolean {
  const holder = node.above(
    (each) => isFunction(each) || each.field('key') !== undefined || bindingOf(each) !== undefined,
  )
  if (!holder || isFunction(holder)) return false
  const name = holder.field('key') ?? bindingOf(holder)?.target
  return ERROR_WORDING.test(lastName(name) || (name?.text.replace(/['"]/g, '') ?? ''))
}
