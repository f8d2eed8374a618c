export const settings = {
  settings: {
    title: 'Settings',
    filter: 'Filter settings',
    noMatches: 'No setting matches.',
    file: 'All but the roles is saved in `.cc-spec/config.yaml` as you go. Your comments there are kept.',
    default: 'Default: {{value}}',
    on: 'on',
    off: 'off',
    none: 'None',
    inherited: 'Inherited',
    reset: 'Reset {{key}}',
    resetHint: 'Back to the default',
    remove: 'Remove {{key}}',
    newName: 'New name in {{key}}',
    namePlaceholder: 'Name of a new one',
    add: 'Add',
    nameNeeded: 'Type a name first.',
    nameTaken: 'That name is in use.',
    skipWarning:
      'With this, an agent runs any command with your rights, without asking. It can delete files outside its worktree, read your secrets and push. Use it only on a machine that you can afford to lose.',
    permissions: 'Permissions',
  },
} as const
