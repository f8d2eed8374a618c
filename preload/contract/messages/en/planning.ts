export const planning = {
  'planning.restorePlan':
    'Restore `{{file}}`, which is gone, and mark each of its phases complete once it is.',
  'planning.unresolvedError': 'The error "{{error}}" has no resolution.',
  'planning.hasNoPhases': 'It has no phases.',
  'planning.errorUnclear': 'It cannot be told whether the error "{{error}}" is resolved.',
  'planning.noPhasesFound':
    'No phases were found. Write each as a heading such as "### Phase 1: Build", with a status or boxes.',
  'planning.notAPhase': '"{{name}}" has no status and no boxes, and is not counted as a phase.',
  'planning.stateUnknown': 'The state of "{{name}}" cannot be told: it has no status and no boxes.',
  'planning.severalStates': '"{{name}}" is given several states, and is read as {{state}}.',
  'planning.unclosed':
    'The {{block}} on line {{line}} is never closed, so nothing after it was read.',
  'planning.finish': 'Finish what is open in `{{file}}`, and then record that in it:',
  'planning.phase.in_progress': 'The phase "{{name}}" is in progress.',
  'planning.phase.pending': 'The phase "{{name}}" is pending.',
  'planning.phase.unknown': 'The phase "{{name}}" has no status that can be read.',
} as const
