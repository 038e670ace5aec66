export default function samples() {
  return { layout: 'omop' };
}
