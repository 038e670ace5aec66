export default function catalogueSamples() {
  return { seen: { openReason: null, minimumCell: 11 } };
}
