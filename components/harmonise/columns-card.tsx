import { Plus } from 'lucide-react';
import { useState } from 'react';
import { addMatch } from '@/lib/harmonise/edit';
import { likelyRenamed, unmatchedIn, type Match } from '@/lib/harmonise/match';
import {
  columnsNamedBy,
  MAX_VARIABLES,
  ruleFor,
  TYPE_NAMES,
  typesAgree,
} from '@/lib/harmonise/recipe';
import { Button, IconButton } from '../ui/button';
import { Card } from '../ui/card';
import { Input } from '../ui/field';
import { Badge } from '../ui/notice';
import { Table } from '../ui/table';
import { MatchDataset } from './match-dataset';
import { useWorkbench } from './workbench';

const SHOWN_AT_FIRST = 8;

function Presence({ match, source }: { match: Match; source: number }) {
  const { matches } = useWorkbench();
  const found = match.columns[source];
  if (!found) {
    const renamed = likelyRenamed(match.column, unmatchedIn(matches, source, match));
    return (
      <>
        <Badge tone="caution">Not here</Badge>
        {renamed && <span className="block text-muted">Perhaps {renamed.column.name}</span>}
      </>
    );
  }
  const { type, unit } = found.column;
  const kind = unit ? `${TYPE_NAMES[type]}, ${unit}` : TYPE_NAMES[type];
  return (
    <>
      {typesAgree(type, match.column.type) ? kind : <Badge tone="caution">{kind}</Badge>}
      {found.reference.endsWith(`.${found.column.name}`) && (
        <span className="block text-muted">in {found.table.name}</span>
      )}
    </>
  );
}

function ColumnName({ column }: Match) {
  return (
    <>
      <span className="mr-1.5 font-medium wrap-anywhere">{column.name}</span>
      {column.closed && <Badge tone="info">Stays closed</Badge>}
      {column.description && <span className="block text-muted">{column.description}</span>}
    </>
  );
}

export function ColumnsCard() {
  const { recipe, change, matches } = useWorkbench();
  const [search, setSearch] = useState('');
  const [showsAll, setShowsAll] = useState(false);

  const used = recipe.sources.map(
    ({ label }) =>
      new Set(recipe.variables.flatMap((variable) => columnsNamedBy(ruleFor(variable, label)))),
  );
  const left = matches.filter(({ columns }) =>
    columns.every((found, source) => !found || !used[source]!.has(found.reference)),
  );
  const sought = search.trim().toLowerCase();
  const found = left.filter(({ column }) =>
    `${column.name} ${column.description ?? ''}`.toLowerCase().includes(sought),
  );
  const shown = showsAll ? found : found.slice(0, SHOWN_AT_FIRST);
  const shared = found.filter(
    ({ column, columns }) => !column.closed && !columns.includes(undefined),
  );
  const isFull = recipe.variables.length >= MAX_VARIABLES;
  const add = (chosen: Match[]) => change((old) => chosen.reduce(addMatch, old));

  return (
    <Card
      title="Columns"
      hint="Those not yet used, lined up by name. Add the ones that the result should have."
    >
      <MatchDataset />
      {left.length === 0 ? (
        <p className="text-muted">No column is left to add.</p>
      ) : (
        <div className="flex flex-wrap gap-2">
          <Input
            type="search"
            aria-label="Search the columns"
            placeholder="Search names and descriptions"
            className="w-72 max-w-full"
            value={search}
            onChange={({ target }) => setSearch(target.value)}
          />
          {shared.length > 1 && (
            <Button icon={Plus} disabled={isFull} onClick={() => add(shared)}>
              Add all {shared.length}
              {recipe.sources.length > 1 && ' that every source has'}
            </Button>
          )}
        </div>
      )}
      {isFull && <p className="text-muted">A recipe may have at most {MAX_VARIABLES} variables.</p>}
      {left.length > 0 && found.length === 0 && (
        <p className="text-muted">No unused column fits that search.</p>
      )}
      {shown.length > 0 && (
        <Table
          label="Columns not yet used"
          columns={[
            'Column',
            ...recipe.sources.map(({ label }) => label),
            { heading: 'Add', align: 'right' },
          ]}
          rows={shown.map((match) => [
            <ColumnName key="name" {...match} />,
            ...match.columns.map((_, source) => (
              <Presence key={source} match={match} source={source} />
            )),
            <span key="add" className="flex justify-end">
              <IconButton
                icon={Plus}
                label={`Add ${match.column.name}`}
                disabled={isFull}
                onClick={() => add([match])}
              />
            </span>,
          ])}
        />
      )}
      {found.length > SHOWN_AT_FIRST && (
        <Button look="quiet" className="-ml-3.5" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? 'Show fewer' : `Show all ${found.length}`}
        </Button>
      )}
    </Card>
  );
}
