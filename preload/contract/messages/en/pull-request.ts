export const pullRequest = {
  'pr.createTemplate': 'Create it, or remove `pr.template` from .cc-spec/config.yaml.',
  'pr.templateLinksOut': 'This template is a link that leads out of the project.',
  'pr.templateLinksOut.remedy': 'Replace it with a copy.',
  'pr.templateNotMarkdown': 'The template is {{file}}, which is not a Markdown file.',
  'pr.templateNotMarkdown.remedy': 'Use a file whose name ends in .md.',
  'pr.none': 'There is no pull request.',
  'pr.none.remedy': 'Open one with `wavedeck pr {{target}}`.',
  'pr.seeStatus': '`wavedeck pr status` lists what it has.',
  'pr.lacks': 'The pull request has no {{what}}.',
  'pr.failingCheck': 'failing check "{{name}}"',
  'pr.comment': 'comment "{{id}}"',
  'pr.noRemote': 'This repository has no remote named "{{remote}}".',
  'pr.noRemote.remedy':
    'Add it with `git remote add {{remote}} <address>`, set `pr.remote`, or merge here with `wavedeck land {{target}}`.',
  'pr.noChanges': '{{branch}} has no changes to propose.',
  'task.underWay': '{{task}} is under way.',
  'task.waitOrStop': 'Wait for it to end, or stop it.',
  'pr.noLabel': 'The repository has no label "{{label}}".',
  'pr.noLabel.remedy': 'Create it, or leave it out. Nothing was pushed.',
  'pr.noBase': '{{remote}} has no branch {{base}} for the pull request to go into.',
  'pr.noBase.remedy':
    'Push it with `git push {{remote}} {{base}}`, or name another with {{other}}.',
  'pr.remoteAhead':
    '{{remote}}/{{branch}} has commits that the work lacks, and Wavedeck never overwrites them.',
  'pr.remoteAhead.remedy':
    'Bring them in with `wavedeck sync {{target}} --from {{remote}}/{{branch}}`.',
  'pr.unrelated': '{{branch}} and {{remote}}/{{base}} have no history in common.',
  'pr.alreadyMerged': '{{remote}}/{{base}} already has everything in {{branch}}.',
  'pr.yourBranch': 'your branch',
  'pr.pushFirst': 'Push {{branch}} first, or allow it with `--with-unpushed`.',
  'gh.noPullRequest': 'gh named no pull request: {{answer}}',
  'pr.unpushed_one':
    'The work is built on 1 commit of {{branch}} that {{remote}} does not have, and the push would publish it too.',
  'pr.unpushed_other':
    'The work is built on {{count}} commits of {{branch}} that {{remote}} does not have, and the push would publish them too.',
  'pr.asItIs':
    '{{branch}} is yours, or is shared with other clones, so it is pushed as it is and cannot be squashed.',
  'pr.asItIs.remedy': 'Leave out `--squash`, and squash the pull request when you merge it.',
} as const
