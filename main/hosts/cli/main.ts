#!/usr/bin/env node
import { runCommand } from './run'

void runCommand(process.argv)
