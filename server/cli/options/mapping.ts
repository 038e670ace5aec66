import type { Command } from 'commander';

export function addMappingCommands(program: Command): void {
  void program;
}
