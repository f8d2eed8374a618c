/* eslint-disable no-control-regex -- escape sequences are what this file is about */
const CONTROL_SEQUENCE = /\x1b\[[0-?]*[ -/]*[@-~]/g
const OPERATING_SYSTEM_COMMAND = /\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)/g

/** A log without colours or links, and with only the last state of each progress line. */
export function plainLog(log: string): string {
  const lines = log.replace(OPERATING_SYSTEM_COMMAND, '').replace(CONTROL_SEQUENCE, '').split('\n')
  return lines.map((line) => line.split('\r').findLast((part) => part !== '') ?? '').join('\n')
}
