/** Files that hold a project's dependencies as well as its tools' settings. */
export const PYTHON_SETTINGS = /(^|\/)(pyproject\.toml|setup\.cfg)$/

const CHECKING_TOOL = /^\[+(tool[.:])?(pytest|coverage|tox|ruff|flake8|pylint|black|mypy|pyright)/

/** Only the sections that configure a test runner, a linter or a type checker. */
export function checkSettingsIn(text: string): string {
  return sectionsOf(text)
    .filter((section) => CHECKING_TOOL.test(section))
    .map((section) => section.trim())
    .join('\n')
}

/** `after`, with those sections as `before` has them. */
export function withCheckSettingsOf(before: string, after: string): string {
  if (checkSettingsIn(before) === checkSettingsIn(after)) return after
  const others = sectionsOf(after).filter((section) => !CHECKING_TOOL.test(section))
  return `${others.join('')}\n${checkSettingsIn(before)}\n`
}

function sectionsOf(text: string): string[] {
  return text.split(/^(?=\[)/m)
}
