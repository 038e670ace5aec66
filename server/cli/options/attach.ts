import type { Command } from 'commander';

export function addAttachCommands(program: Command): void {
  void program;
}
