export default function samples() {
  const recipeSource = { dataset: 'ward', version: 1 };
  return {
    recipeSource,
    recipeColumns: { table: 'ward', names: ['age'] },
    recipe: {
      sources: [{ ...recipeSource, label: 'Ward' }],
      variables: [{ name: 'age', type: 'number', from: { Ward: 'age' } }],
    },
    newVersion: false,
  };
}
