import type { ValuesFor } from '#contract/message'
import type { Reason, ReasonCode } from '#contract/reason'

/** A reason with its code's usual text. The compiler checks that each placeholder is given. */
export function reason<Code extends ReasonCode>(
  code: Code,
  ...[values]: ValuesFor<`reason.${Code}`>
): Reason {
  return { code, text: { key: `reason.${code}`, values: values ?? {} } }
}
