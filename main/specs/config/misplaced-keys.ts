import { z } from 'zod'
import { explained } from '../../system/problem'
import { quote, type Findings } from '../findings'
import type { ParsedYaml } from '../yaml/parse'
import { shapeOf, similarKey, unwrap } from '../yaml/typos'
import { configSchema } from './keys'

/**
 * Reports a dotted key, and a check that is not under `checks`. Other unknown keys are allowed, but
 * ignoring one of these could leave work unchecked.
 */
export function reportMisplacedKeys(yaml: ParsedYaml, findings: Findings): void {
  function visit(value: unknown, schema: unknown, path: string[]): void {
    if (value === null || typeof value !== 'object' || !(schema instanceof z.ZodObject)) return
    const shape = shapeOf(schema)
    for (const [key, child] of Object.entries(value)) {
      const line = yaml.lineOf([...path, key])
      const name = quote(key)
      if (Object.hasOwn(shape, key)) visit(child, unwrap(shape[key]), [...path, key])
      else if (Object.hasOwn(shape, key.split('.')[0] ?? ''))
        findings.problem(line, explained('config.dottedKey', { name }))
      else if (path.join() === 'gate' && typeof child === 'string' && !similarKey(key, shape))
        findings.problem(line, explained('config.strayCheck', { name }))
    }
  }
  visit(yaml.value, configSchema, [])
}
