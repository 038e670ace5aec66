import { isFlat, type Mapping } from '../dataset/mapping';

interface Named {
  personTable?: string;
  tables: { name: string }[];
  concepts: { expression: string }[];
}

/** A flat file's one table is named after the file, so another export of it may have another name. */
export function renamedLike<Other extends Named>(mapping: Mapping, other: Other): Other {
  const [ours] = mapping.tables;
  const [theirs, another] = other.tables;
  if (!isFlat(mapping.layout) || !ours || !theirs || another) return other;
  const renamed = (text: string) =>
    text.replace(/"[^"]*"|\w+(?=\.)/g, (word) => (word === theirs.name ? ours.name : word));
  return {
    ...other,
    personTable: other.personTable && ours.name,
    tables: [{ ...theirs, name: ours.name }],
    concepts: other.concepts.map((item) => ({ ...item, expression: renamed(item.expression) })),
  };
}
