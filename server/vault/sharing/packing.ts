// A thread's input or output as bytes. Shared memory is left out, so that it need be sent only once.
import { DefaultDeserializer, DefaultSerializer } from 'node:v8';

const ARRAY_KINDS = [
  Uint8Array,
  Int8Array,
  Uint16Array,
  Int16Array,
  Uint32Array,
  Int32Array,
  Float32Array,
  Float64Array,
];

export interface Packed {
  bytes: Buffer;
  /** The shared memory that its arrays look at. */
  buffers: SharedArrayBuffer[];
}

const NOT_SHARED = -1;

class Packer extends DefaultSerializer {
  readonly buffers: SharedArrayBuffer[] = [];

  _writeHostObject(array: NodeJS.TypedArray): void {
    const { buffer } = array;
    const kind = ARRAY_KINDS.findIndex((Kind) => array instanceof Kind);
    if (kind < 0) throw new TypeError('This kind of array cannot be sent to another worker');
    const place = buffer instanceof SharedArrayBuffer ? this.placeOf(buffer) : NOT_SHARED;
    this.writeValue([kind, place, array.byteOffset, array.length]);
    if (place === NOT_SHARED) this.writeRawBytes(array);
  }

  private placeOf(buffer: SharedArrayBuffer): number {
    if (!this.buffers.includes(buffer)) this.buffers.push(buffer);
    return this.buffers.indexOf(buffer);
  }
}

class Unpacker extends DefaultDeserializer {
  buffers: SharedArrayBuffer[] = [];

  _readHostObject(): NodeJS.TypedArray {
    const [kind, place, offset, length] = this.readValue() as [number, number, number, number];
    const Kind = ARRAY_KINDS[kind]! as Uint8ArrayConstructor;
    if (place !== NOT_SHARED) return new Kind(this.buffers[place]!, offset, length);
    // Copied, since an array that looked into the message would take all of it to a thread.
    return new Kind(new Uint8Array(this.readRawBytes(length * Kind.BYTES_PER_ELEMENT)).buffer);
  }
}

export function pack(value: unknown): Packed {
  const packer = new Packer();
  packer.writeHeader();
  packer.writeValue(value);
  return { bytes: packer.releaseBuffer(), buffers: packer.buffers };
}

export function unpack({ bytes, buffers }: Packed): unknown {
  const unpacker = new Unpacker(bytes);
  unpacker.buffers = buffers;
  unpacker.readHeader();
  return unpacker.readValue();
}
