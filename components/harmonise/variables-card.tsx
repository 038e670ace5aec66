import { Plus } from 'lucide-react';
import { useState } from 'react';
import { addVariable } from '@/lib/harmonise/edit';
import { MAX_VARIABLES } from '@/lib/harmonise/recipe';
import { Button } from '../ui/button';
import { Card, Empty } from '../ui/card';
import { VariableRow } from './variable-row';
import { useWorkbench } from './workbench';

export function VariablesCard() {
  const { recipe, change } = useWorkbench();
  const [editing, setEditing] = useState<number>();
  const count = recipe.variables.length;

  function addNew() {
    change((old) => addVariable(old, { name: 'new_variable', type: 'number', from: {} }));
    setEditing(count);
  }
  function remove(place: number) {
    change((old) => ({ ...old, variables: old.variables.toSpliced(place, 1) }));
    setEditing(undefined);
  }
  return (
    <Card title="Variables" hint="The result’s columns, and how each source gives them.">
      {count === 0 ? (
        <Empty title="No variables yet">
          Add columns from the list above, or start a new variable.
        </Empty>
      ) : (
        <ul className="divide-y divide-line">
          {recipe.variables.map((_, place) => (
            <VariableRow
              key={place}
              place={place}
              isEditing={editing === place}
              onEdit={() => setEditing(editing === place ? undefined : place)}
              onRemove={() => remove(place)}
            />
          ))}
        </ul>
      )}
      <Button icon={Plus} disabled={count >= MAX_VARIABLES} onClick={addNew}>
        New variable
      </Button>
    </Card>
  );
}
