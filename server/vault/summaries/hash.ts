// Fingerprints only choose a draw of noise, through a keyed hash in the gate, so speed matters
// here and secrecy does not.

/** MurmurHash3's finaliser: every bit of the input reaches every bit of the output. */
function mix(word: number): number {
  const first = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return (second ^ (second >>> 16)) >>> 0;
}

/** FNV-1a, mixed so that sums of the hashes of similar ids do not coincide. */
export function hashOfId(id: string): number {
  let hash = 0x811c9dc5;
  for (let place = 0; place < id.length; place++) {
    hash = Math.imul(hash ^ id.charCodeAt(place), 0x01000193);
  }
  return mix(hash);
}

const bytes = new DataView(new ArrayBuffer(4));

/** In single precision, so that arithmetic which differs in its last digits draws the same noise. */
export function hashWithValue(idHash: number, value: number): number {
  // Adding zero turns -0 into 0.
  bytes.setFloat32(0, value + 0);
  return mix(idHash ^ mix(bytes.getUint32(0) + 1));
}
