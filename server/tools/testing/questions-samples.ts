export default function importSamples() {
  return { answers: {}, newVersion: false, source: 'ward.csv' };
}
