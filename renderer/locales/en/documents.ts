export const documents = {
  documents: {
    label: 'Documents',
    emptyTitle: 'No documents',
    empty: 'The proposal, the plan and the delta specs appear here.',
    mode: 'Show as',
    modes: { read: 'Read', edit: 'Edit', diff: 'Diff' },
    editor: 'Text of {{name}}',
    unsaved: 'Unsaved edits',
    save: 'Save',
    discard: 'Discard edits',
    image: '[image: {{alt}}]',
    merged: 'Saved, and merged with an edit that was made elsewhere meanwhile.',
    collided:
      'The same lines were edited elsewhere meanwhile, so the file keeps that edit. Yours is saved in `{{path}}`.',
    saveFirst: 'Save or discard your edits first.',
    showCopy: 'Show yours',
    keptCopy:
      'This edit collided with another edit of `{{original}}`, and is shown as it differs from that file. Copy over what you still want.',
  },
  diff: { fromLine: 'Line {{line}}', same: 'No line changes.' },
  library: {
    label: 'Library',
    specs: 'Specs',
    archive: 'Archive',
    filter: 'Filter',
    noMatches: 'Nothing matches.',
    emptyTitle: { specs: 'No living specs yet', archive: 'Nothing is archived yet' },
    empty: {
      specs:
        'Archiving a change merges its delta specs here, so these say what the project does today.',
      archive: 'A change moves here, with its documents, once it has passed and is archived.',
    },
  },
  deltas: {
    add: 'Add a delta spec…',
    addTitle: 'Add a delta spec',
    about:
      'A delta spec lists the requirements that this change adds to one spec, changes or removes. Archiving the change applies it.',
    existing: 'Spec that it changes',
    name: 'Name of the spec',
    orName: 'Or type a name, which may be a new one',
    placeholder: 'tags',
    specNeeded: 'Name a spec first.',
    requirements_one: '1 requirement',
    requirements_other: '{{count}} requirements',
    changes: 'It changes the spec `{{spec}}`.',
    starts: 'It starts a new spec, `{{spec}}`.',
    move: 'Choose another spec…',
    moveTitle: 'Move the delta of {{spec}} to another spec',
    moveSubmit: 'Move',
  },
} as const
