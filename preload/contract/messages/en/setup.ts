export const setup = {
  'setup.noMarkers': 'it does not have one pair of WAVEDECK markers',
  'setup.updateRefreshes': '`wavedeck update` refreshes it',
  'setup.commandsOutside': 'The commands of {{tool}} lie outside the project, in {{folder}}.',
  'setup.ccSpecCommandsKept': "cc-spec's commands, {{folder}}, were left as they are.",
  'setup.ccSpecCommandsKept.remedy': 'Delete them once you no longer use cc-spec.',
  'setup.hidesAlias': 'an edit would hide values that come from a YAML alias',
  'setup.projectsOwn': "it is the project's own",
  'setup.needsForce': 'only --force replaces {{names}}',
  'setup.notWritable': 'it cannot be written: {{code}}',
  'setup.savedAs': 'the old one is saved as {{file}}',
  'setup.linksOutOfProject': 'not written, since a link leads out of the project',
  'setup.isLink': 'it is a link',
  'setup.linksOutOfFolder': 'not written, since a link leads out of {{folder}}/',
  'toolNote.codex': 'Codex no longer reads custom prompts, so it gets skills.',
  'toolNote.cursor':
    "Cursor's folder follows other projects, and is not confirmed by its documentation.",
  'toolNote.codeium': "Codeium is now Windsurf, so it gets Windsurf's workflows.",
  'toolNote.amazonQ':
    'Amazon Q is confirmed to read saved prompts only from ~/.aws/amazonq/prompts. If it does not find these, copy them there.',
  'toolNote.tabnine':
    "Tabnine's folder and format follow other projects, and are not confirmed by its documentation.",
  'toolNote.aider':
    'No custom slash commands are known for Aider. Add a file with /read-only, and ask Aider to follow it.',
  'toolNote.replit':
    'Replit gets skills in place of slash commands. Ask its agent for one by name.',
  'toolNote.cody':
    'Cody is not known to load these files. Mention one with @, or paste it into the Prompt Library.',
  'toolNote.supermaven':
    'No custom slash commands are known for Supermaven. Attach a file to its chat.',
  'setup.unknownTool': 'Wavedeck has no slash commands for {{name}}.',
  'setup.unknownTool.remedy': 'Choose from {{tools}}.',
  'setup.notDone': 'This project is not set up yet.',
  'setup.notDone.remedy': 'Run `wavedeck init`.',
  'setup.unknownEnabledTool': 'Wavedeck has no slash commands for {{name}}, in agents.enabled.',
  'setup.commandsLeftAlone':
    'The commands of {{tool}} lie outside the project, and were left alone.',
  'setup.commandsLeftAlone.remedy': 'To write them, run `wavedeck update -a {{tool}}`.',
  'setup.changedSince.remedy':
    'Close the set-up and open it again, to edit what the file says now.',
  'setup.hasOwnText': 'it holds text of your own',
} as const
