export const forge = {
  'forge.missing': "{{forge}}'s command line, `{{program}}`, was not found on the PATH.",
  'forge.missing.remedy': 'Install it from {{site}}, and run `{{program}} auth login`.',
  'forge.unreadable': '{{program}} gave an answer that Wavedeck cannot read: {{answer}}',
  'forge.unreadable.remedy': 'Update {{program}}.',
  'forge.loggedOut': '{{program}} is not logged in to {{host}}.',
  'forge.loggedOut.remedy': 'Run `{{program}} auth login --hostname {{host}}`.',
  'forge.unreachable': '{{forge}} could not be reached: {{output}}',
  'forge.unreachable.remedy': 'Check your connection, and try again.',
  'forge.failed': '{{program}} failed: {{output}}',
  'forge.noRemote': 'This repository has no remote named "{{remote}}".',
  'forge.noRemote.remedy':
    'Add it with `git remote add {{remote}} <address>`, or set `pr.remote` and `pr.push_remote` to those that you have.',
  'forge.notHosted':
    'The remote "{{remote}}" is not the address of a repository on GitHub or GitLab.',
  'forge.notHosted.remedy': 'Set `pr.remote` to one that is.',
  'forge.unknownHost':
    'The remote "{{remote}}" is on {{host}}, which neither gh nor glab is logged in to.',
  'forge.unknownHost.remedy':
    'Run `gh auth login --hostname {{host}}` for GitHub, or `glab auth login --hostname {{host}}` for GitLab. If it is an SSH alias, give it a `HostName` in ~/.ssh/config.',
  'doctor.noForge':
    "Neither it nor GitLab's `glab` is on the PATH. Only issues and pull requests need one.",
  'doctor.noForge.remedy': 'Install `gh` from {{gh}}, or `glab` from {{glab}}.',
  'doctor.forgeLoggedOut':
    'It is not logged in, or cannot reach its host. Only issues and pull requests need it.',
  'doctor.forgeLoggedOut.remedy': 'Run `{{program}} auth login`.',
  'pr.checkFailed': '{{result}}, so nothing was pushed.',
  'pr.checkFailed.remedy':
    'Have an agent mend it, after `wavedeck sync {{target}}` if the base has moved. To push it as it is, pass `--skip-checks`.',
  'pr.noFork':
    'The repository of "{{pushRemote}}" is not a fork of that of "{{remote}}", so no pull request can lead from one to the other.',
  'pr.noFork.remedy':
    'Name your fork, or "{{remote}}" itself, with `--push-remote` or `pr.push_remote`. Nothing was pushed.',
  'pr.useFork':
    'You may not push to {{repository}}. Fork it on {{forge}}, add your fork with `git remote add fork <address>`, and pass `--push-remote fork`.',
  'pr.badForkAddress': '{{address}} is not the address of a fork.',
  'pr.badForkAddress.remedy': 'Copy the HTTPS or SSH address from your fork’s page.',
  'pr.noBase.fromFork': 'Name one that it has with {{other}}.',
  'pr.mayNotTriage': 'You may not set labels or ask for reviews in {{repository}}.',
  'pr.mayNotTriage.remedy': 'Leave them out. Nothing was pushed.',
  'pr.noReviewer': '{{host}} has no such user to ask for a review: {{names}}.',
  'pr.noReviewer.remedy': 'Check the spelling. Nothing was pushed.',
  'pr.noLog': 'The agent was told that "{{name}}" failed, but did not get its log. {{why}}',
  'pr.noLog.remedy': 'If the log has expired, run the job again and send it once more.',
  'issue.badName': '{{name}} does not name an issue.',
  'issue.badName.remedy': "Give a number such as 123, `owner/name#123`, or the issue's address.",
  'issue.otherHost': "{{name}} is not on {{host}}, where this project's pull requests go.",
  'issue.otherHost.remedy': 'Name an issue there, or describe the work in your own words.',
  'issue.missing': 'There is no issue {{reference}} that you may read.',
  'issue.elsewhere':
    "Issues are read from {{repository}}. If they are in another repository, as with a fork, set `pr.remote` to its remote, or give the issue's address.",
  'issue.closed': 'The issue {{reference}} is closed.',
  'issue.closed.remedy': 'Reopen it, or describe the work in your own words.',
  'issue.takerWithPullRequest': '{{name}} (open pull request)',
  'issue.hasPullRequest': 'The issue {{reference}} already has an open pull request: {{url}}',
  'issue.hasOurPullRequest':
    'The issue {{reference}} already has an open pull request, from {{name}}: {{url}}',
  'issue.taken': 'The issue {{reference}} is also being worked on by {{names}}.',
  'issue.tooMany': 'That is more than {{limit}} issues.',
  'issue.tooMany.remedy': 'Choose fewer, for example with another label.',
  'issue.label': 'the label {{name}}',
  'issue.milestone': 'the milestone {{name}}',
  'issue.noMatch': 'No open issue of {{repository}} has {{terms}}.',
  'issue.noMatch.remedy': 'Check the spelling. With several labels, an issue must have them all.',
  'spawn.nothingAsked': 'There is neither a prompt nor an issue.',
  'spawn.nothingAsked.remedy': 'Say what should be done.',
  'change.noIdea': 'There is neither an idea nor an issue.',
  'change.noIdea.remedy': 'Describe the change in a few words.',
} as const
