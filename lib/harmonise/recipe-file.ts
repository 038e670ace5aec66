import { isScalar, stringify, visit } from 'yaml';
import { Refusal } from '../refusal';
import { parseOrRefuse } from '../schema-faults';
import { contentOf, lineAt, parseYaml } from '../yaml';
import { recipeSchema, type Recipe } from './recipe';

export const MAX_RECIPE_FILE_LENGTH = 4_000_000;

function readYaml(text: string): unknown {
  const document = parseYaml(text, 'The recipe');
  visit(document, {
    Node(_, node) {
      // YAML takes the `!` of `! died` for a tag and drops it, which would turn a test round.
      if (node.tag?.startsWith('!')) {
        const line = lineAt(text, node.range?.[0] ?? 0);
        throw new Refusal(
          `The recipe cannot be read at line ${line}. Write "not" in place of "!".`,
        );
      }
      // The code 007 is not the number 7, nor is 2.50 the level 2.5.
      if (isScalar(node) && typeof node.value === 'number' && node.source !== String(node.value)) {
        node.value = node.source;
      }
    },
  });
  return contentOf(document);
}

/** Reads a recipe, in YAML or JSON. */
export function readRecipeFile(text: string): Recipe {
  if (text.length > MAX_RECIPE_FILE_LENGTH) {
    throw new Refusal('A recipe may be at most 4 MB. Check that this is the right file.', 'limit');
  }
  const content = text.includes('\uFFFD') ? null : readYaml(text.replace(/^\uFEFF/, ''));
  if (typeof content !== 'object' || content === null || !('sources' in content)) {
    throw new Refusal('This is not a recipe, which is UTF-8 text with "sources" and "variables".');
  }
  return parseOrRefuse(recipeSchema, content, 'the recipe');
}

export function writeRecipeFile(recipe: Recipe): string {
  const options = { lineWidth: 0, aliasDuplicateObjects: false };
  const withoutEmptyLists = (key: unknown, value: unknown) => {
    const isOptional = key === 'missing' || key === 'criteria' || key === 'joins';
    return isOptional && Array.isArray(value) && value.length === 0 ? undefined : value;
  };
  return stringify(recipeSchema.parse(recipe), withoutEmptyLists, options);
}
