interface TypedArrayClass<Values> {
  new (buffer: SharedArrayBuffer): Values;
  BYTES_PER_ELEMENT: number;
}

function allocate<Values>(type: TypedArrayClass<Values>, length: number): Values {
  return new type(new SharedArrayBuffer(length * type.BYTES_PER_ELEMENT));
}

/** Zeroed arrays that pass to other threads without being copied. */
export const shared = {
  bytes: (length: number) => allocate<Uint8Array>(Uint8Array, length),
  integers: (length: number) => allocate<Int32Array>(Int32Array, length),
  numbers: (length: number) => allocate<Float64Array>(Float64Array, length),
};
