import { Refusal } from './refusal';

/** One number for all that Wardlab stores or exports as JSON. A value that states none is in format 1. */
export const FORMAT_VERSION = 1;

/** Reading on would drop what this Wardlab does not know, and the next save would lose it for good. */
export function refuseNewerFormat(value: unknown, what: string): void {
  const { formatVersion } = (value ?? {}) as { formatVersion?: unknown };
  if (typeof formatVersion !== 'number' || formatVersion <= FORMAT_VERSION) return;
  throw new Refusal(
    `A newer Wardlab wrote ${what}: its formatVersion is ${formatVersion}, and this one reads up to ${FORMAT_VERSION}. Upgrade this copy first.`,
  );
}
