interface GroupedOption {
  group: string;
  value: string;
  label: string;
}

/** A select's options, under their groups' headings when there are several. */
export function GroupedOptions({ options }: { options: GroupedOption[] }) {
  const groups = [...new Set(options.map(({ group }) => group))];
  const optionsOf = (wanted: string) =>
    options
      .filter(({ group }) => group === wanted)
      .map(({ value, label }) => (
        <option key={value} value={value}>
          {label}
        </option>
      ));
  if (groups.length === 1) return optionsOf(groups[0]!);
  return groups.map((group) => (
    <optgroup key={group} label={group}>
      {optionsOf(group)}
    </optgroup>
  ));
}
