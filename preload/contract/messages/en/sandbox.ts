export const sandbox = {
  'sandbox.available': 'Agents’ commands run unasked, and cannot write outside their worktree.',
  'sandbox.unavailable': '{{why}} Agents ask before they run commands.',
  'sandbox.noneHere': 'There is none on this system.',
  'sandbox.noneHere.remedy': 'On Windows, run Wavedeck in WSL 2 to have one.',
  'sandbox.missing': 'It needs {{missing}}.',
  'sandbox.missing.remedy':
    'Install both with your package manager, such as `sudo apt install bubblewrap socat`.',
  'sandbox.refused': 'This system does not let bubblewrap start one: {{output}}',
  'sandbox.refused.remedy':
    'Allow user namespaces for `bwrap`. On Ubuntu 24.04 and later that takes an AppArmor profile, and in a container it takes the container’s own settings.',
  'sandbox.asksForHost': 'Asks to reach {{hosts}} from the sandbox',
  'sandbox.asksForFolder': 'Asks to write to {{folders}} from the sandbox',
  'sandbox.sharedRequest':
    '{{request}}. Your yes or no also holds for {{others}} more with the same request.',
  'sandbox.checksNeed': 'In the sandbox, {{why}}. On your own commit, that needs only {{needs}}',
  'sandbox.checksNeedOutside':
    'In the sandbox, {{why}}. On your own commit, that happens only there, as with a socket or Docker. If you allow it, checks, set-up and Git hooks run agents’ code outside the sandbox',
  'sandbox.refusedProgram': 'The sandbox stopped it. To let it through, allow {{rules}}.',
  'sandbox.ownSettings':
    'It wants to write its own settings, which the sandbox keeps read-only. Start it once in a terminal, and then resume.',
  'sandbox.mayBeCause':
    'It runs in the sandbox. If it works in a terminal, allow its host or folder with a `Sandbox(…)` rule, or define it under agents.custom with `sandbox: false`.',
  'sandbox.badRule': '“{{rule}}” is not a rule for the sandbox.',
  'sandbox.badRule.remedy':
    'Write `Sandbox(example.com)`, `Sandbox(/a/folder)` or `Sandbox(checks outside)`.',
  'sandbox.noEngine': 'A command in a sandbox cannot reach the engine. Run this one outside it.',
} as const
