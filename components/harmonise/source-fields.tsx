import { useState } from 'react';
import { isFlat, type Mapping } from '@/lib/dataset/mapping';
import { labelProblem } from '@/lib/harmonise/check';
import { relabelSource, withEntry, withSource } from '@/lib/harmonise/edit';
import { MAX_LABEL_LENGTH, type DatasetVersionName, type Recipe } from '@/lib/harmonise/recipe';
import { entryTable, joinableTables, patientTables } from '@/lib/harmonise/source';
import { queryClient, type Outputs } from '../api/client';
import { useAction } from '../api/use-action';
import { Chip } from '../ui/button';
import { Field, Select, TextField } from '../ui/field';
import { Failure } from '../ui/notice';
import { SourceCriteria } from './source-criteria';
import { sourceQuery, type ChangeRecipe } from './workbench';

interface SourceProps {
  recipe: Recipe;
  change: ChangeRecipe;
  place: number;
}

/** Rules are kept under the label, so the recipe takes one only while it is sound. */
function LabelField({ recipe, change, place }: SourceProps) {
  const [typed, setTyped] = useState<string>();
  const others = recipe.sources.toSpliced(place, 1);
  const problem = typed === undefined ? undefined : labelProblem(typed.trim(), others);
  return (
    <TextField
      label="Label"
      hint={problem}
      aria-invalid={problem !== undefined}
      value={typed ?? recipe.sources[place]!.label}
      maxLength={MAX_LABEL_LENGTH}
      onBlur={() => setTyped(undefined)}
      onChange={({ target: { value } }) => {
        setTyped(value);
        if (!labelProblem(value.trim(), others))
          change((old) => relabelSource(old, place, value.trim()));
      }}
    />
  );
}

function Joins({ recipe, change, place, mapping }: SourceProps & { mapping: Mapping }) {
  const source = recipe.sources[place]!;
  const tables = joinableTables(source, mapping).map(({ name }) => name);
  if (tables.length === 0 || !entryTable(source, mapping)) return null;
  function toggle(name: string) {
    const joins = tables.filter((table) => source.joins.includes(table) !== (table === name));
    change((old) => withSource(old, place, { joins }));
  }
  return (
    <div
      role="group"
      aria-label="Joined by patient"
      className="flex flex-wrap items-center gap-1.5"
    >
      <span className="mr-1 font-medium">Joined by patient</span>
      {tables.map((name) => (
        <Chip key={name} aria-pressed={source.joins.includes(name)} onClick={() => toggle(name)}>
          {name}
        </Chip>
      ))}
    </div>
  );
}

interface SourceFieldsProps extends SourceProps {
  /** Undefined until it has loaded, or if the recipe names a version that is not here. */
  mapping: Mapping | undefined;
  listed: Outputs['listRecipeSources'];
  versions: number[];
}

export function SourceFields({ mapping, listed, versions, ...props }: SourceFieldsProps) {
  const { recipe, change, place } = props;
  const source = recipe.sources[place]!;
  const move = useAction(async (version: DatasetVersionName) => {
    await queryClient.fetchQuery(sourceQuery(version));
    change((old) => withSource(old, place, version));
  });
  const isListed = versions.includes(source.version);
  return (
    <>
      <div className="grid gap-3 sm:grid-cols-3">
        <LabelField {...props} />
        {versions.length === 0 && (
          <Field label="Read it from">
            {(control) => (
              <Select
                {...control}
                value=""
                onChange={({ target }) => {
                  const { name, version } = listed[Number(target.value)]!;
                  move.mutate({ dataset: name, version });
                }}
              >
                <option value="">Choose a dataset…</option>
                {listed.map(({ name }, position) => (
                  <option key={name} value={position}>
                    {name}
                  </option>
                ))}
              </Select>
            )}
          </Field>
        )}
        {versions.length > (isListed ? 1 : 0) && (
          <Field
            label="Version"
            hint={source.version < versions[0]! && 'There is a newer version.'}
          >
            {(control) => (
              <Select
                {...control}
                value={source.version}
                onChange={({ target }) =>
                  move.mutate({ dataset: source.dataset, version: Number(target.value) })
                }
              >
                {(isListed ? versions : [source.version, ...versions]).map((number) => (
                  <option key={number}>{number}</option>
                ))}
              </Select>
            )}
          </Field>
        )}
        {mapping && !(isFlat(mapping.layout) && entryTable(source, mapping)) && (
          <Field label="One row for each row of" hint="A patient with no row there is left out.">
            {(control) => (
              <Select
                {...control}
                value={entryTable(source, mapping)?.name ?? ''}
                onChange={({ target: { value } }) =>
                  change((old) => withEntry(old, place, value, mapping))
                }
              >
                <option value="" disabled>
                  Choose a table…
                </option>
                {patientTables(mapping).map(({ name }) => (
                  <option key={name}>{name}</option>
                ))}
              </Select>
            )}
          </Field>
        )}
      </div>
      <Failure error={move.error} />
      {mapping && <Joins {...props} mapping={mapping} />}
      {mapping && (
        <SourceCriteria
          source={source}
          mapping={mapping}
          onChange={(criteria) => change((old) => withSource(old, place, { criteria }))}
        />
      )}
    </>
  );
}
