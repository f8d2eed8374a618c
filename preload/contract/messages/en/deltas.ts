export const deltas = {
  'delta.usesOldName':
    '{{name}} is {{kind}} here, but line {{line}} renames it, and renames are merged first.',
  'delta.usesOldName.remedy': 'Use its new name, {{name}}.',
  'delta.twoOperations': '{{name}} is {{kind}} here, and also {{otherKind}} on line {{line}}.',
  'file.keepOne': 'Keep one of the two.',
  'delta.leavesNoRequirements': 'This would leave {{baseFile}} with no requirements.',
  'delta.leavesNoRequirements.remedy':
    'Keep or add one. To retire the capability, delete its spec and this delta.',
  'delta.purposeNotMerged': 'The purpose is not merged, because the spec exists already.',
  'delta.purposeNotMerged.remedy': 'Edit it in {{baseFile}}.',
  'delta.insideComment': '{{name}} would end up inside a comment in {{baseFile}}.',
  'delta.insideComment.remedy':
    'In the spec, put the "-->" that ends the comment on a line of its own.',
  'delta.alreadyRenamed':
    '{{baseFile}} has {{name}} and no {{from}}, so there is nothing to rename.',
  'delta.alreadyRenamed.remedy': 'Remove this rename if it was merged before.',
  'delta.renameClash': '{{from}} cannot be renamed, because {{baseFile}} already has {{name}}.',
  'name.chooseAnother': 'Choose another name.',
  'delta.nothingToRemove':
    '{{baseFile}} has no requirement {{name}}, so there is nothing to remove.',
  'delta.nothingToRemove.remedy': 'Check the name against the spec.',
  'delta.repeatScenarios':
    'MODIFIED replaces the whole requirement, so repeat each scenario that still holds.',
  'delta.alreadyAdded':
    '{{baseFile}} already has {{name}} with the same text, so it is not added again.',
  'delta.alreadyAdded.remedy': 'Remove it from the delta if it was merged before.',
  'delta.addClash': '{{name}} cannot be added, because {{baseFile}} already has {{existing}}.',
  'delta.addClash.remedy':
    'Move it to "## MODIFIED Requirements" to replace that one, or choose another name.',
  'delta.specHasTwice': 'The spec has {{name}} twice, at {{first}} and {{second}}.',
  'delta.specHasTwice.remedy': 'Rename or remove one of them in the spec.',
  'delta.outsideRequirements': "{{name}}, at {{place}}, is outside the spec's requirements.",
  'delta.outsideRequirements.remedy': 'In the spec, put it under "## Requirements".',
  'delta.spellAsSpec': 'Spell it as the spec does: {{name}}.',
  'delta.copyName':
    'Copy its name from the spec. If it is new, put it under "## ADDED Requirements".',
  'delta.noRequirement': '{{baseFile}} has no requirement {{name}}.',
  'delta.partGoesWithIt':
    '{{text}}, at {{baseFile}}:{{number}}, is a part of {{name}} and goes with it.',
  'delta.partGoesWithIt.remedy': 'To keep it, give it a "##" heading in the spec.',
  'markdown.closeBlock': 'End it with a line of {{closer}}.',
  'delta.sections': '"## ADDED Requirements", or MODIFIED, REMOVED or RENAMED',
  'delta.renameForm':
    'Write each rename as two lines, "- FROM: `### Requirement: Old`" and "- TO: `### Requirement: New`".',
  'delta.startRequirement': 'If it is a requirement, start it with "### Requirement: Name".',
  'delta.unnamed': 'This requirement has no name.',
  'delta.unnamed.remedy': 'Write one after the colon.',
  'delta.noScenario': 'The requirement {{name}} has no scenario.',
  'delta.noScenario.remedy': 'Add one below it, under a heading such as "#### Scenario: Name".',
  'delta.headingIsPart':
    'As it is written, {{heading}} is only a part of the requirement {{name}}.',
  'delta.headingIsPart.remedy':
    'Start a section with "##", and a requirement with "###", neither of them indented.',
  'delta.outsideSections':
    'The requirement {{name}} is in no section of operations, so it is not merged.',
  'delta.outsideSections.remedy': 'Put it under {{sections}}.',
  'delta.moveIntoRequirement':
    'If it belongs in the spec, put it in a "### Requirement: Name" under {{sections}}.',
  'delta.noOperations': 'The delta has no operations.',
  'delta.noOperations.remedy':
    'Write a "### Requirement: Name" under {{sections}}, or remove the file.',
  'delta.writeFromAndTo': 'Write a FROM line, and its TO line below it.',
  'delta.halfRename': 'The rename of {{name}} has no {{missing}} line.',
  'delta.misplaced':
    'This is not at specs/<capability>/spec.md, so it is not merged into any spec.',
  'delta.misplaced.remedy': 'Move it there if it is a delta.',
  'delta.isLink': 'This is a link, so no delta behind it can be merged.',
  'delta.isLink.remedy': 'Replace it with the real file or folder.',
  'delta.unclosed': 'This {{block}} is never closed, so it would hide the requirements after it.',
  'delta.losesScenario': '{{name}} loses the scenario {{scenarios}}.',
  'delta.textNotMerged_one': '{{start}} is not merged into the spec.',
  'delta.textNotMerged_other': '{{count}} lines from {{start}} on are not merged into the spec.',
  'delta.commentedOut': 'This requirement is inside a comment, so it would not be merged.',
  'delta.commentedOut.remedy': 'Move it and its section heading below the "-->", or delete it.',
  'delta.stillExample': "This requirement is still the template's example.",
  'delta.stillExample.remedy': 'Write your own over it, or delete it.',
  'archive.dropsScenario':
    'The MODIFIED requirement {{requirement}} would drop the scenario {{scenario}}.',
  'archive.dropsScenario.remedy':
    'Repeat the scenario in the delta, or say that it is to be dropped.',
  'delta.secondSpec': 'This is a second spec of its capability. Only {{baseFile}} is used.',
  'delta.secondSpec.remedy': 'Move what is still true into that file, and delete this one.',
  'archive.openInOpenSpec':
    'OpenSpec still lists this change as open, and would merge its deltas again.',
  'archive.openInOpenSpec.remedy':
    'Once it is archived here, close it there with `openspec archive {{name}} --skip-specs`.',
} as const
