import { Download } from 'lucide-react';
import { ruleFor, type Recipe, type Variable } from '@/lib/harmonise/recipe';
import { writeRecipeFile } from '@/lib/harmonise/recipe-file';
import { kindWords, ruleWords } from '@/lib/harmonise/rule-words';
import { Button } from '../ui/button';
import { saveFile } from '../ui/download';
import { Badge } from '../ui/notice';
import { Table } from '../ui/table';

export function DownloadRecipe({ recipe, name }: { recipe: Recipe; name: string }) {
  const save = () =>
    saveFile(
      new Blob([writeRecipeFile(recipe)], { type: 'application/yaml' }),
      `${name.trim() || 'draft'}.recipe.yaml`,
    );
  return (
    <Button icon={Download} onClick={save}>
      Download the recipe
    </Button>
  );
}

function RuleCell({ variable, label }: { variable: Variable; label: string }) {
  const rule = ruleFor(variable, label);
  if (!rule) return <Badge tone="caution">Not here</Badge>;
  if (rule.kind === 'expression')
    return <code className="text-xs wrap-anywhere">{rule.expression}</code>;
  return <span className="wrap-anywhere">{ruleWords(rule)}</span>;
}

export function RulesTable({ recipe }: { recipe: Recipe }) {
  const labels = recipe.sources.map(({ label }) => label);
  return (
    <Table
      label="Variables and their rules"
      columns={['Variable', ...labels]}
      rows={recipe.variables.map((variable) => [
        <>
          <span className="font-medium">{variable.name}</span>{' '}
          <span className="text-muted">{kindWords(variable)}</span>
        </>,
        ...labels.map((label) => <RuleCell key={label} variable={variable} label={label} />),
      ])}
    />
  );
}
