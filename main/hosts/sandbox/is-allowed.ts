// `is-allowed.js <script> [patterns]` exits with 0 if the patterns cover all that the shell would run.
import { coversCommand } from '../../agents/headless/allowed-commands'

const [script = '', ...patterns] = process.argv.slice(2)
process.exitCode = coversCommand(patterns, script) ? 0 : 1
