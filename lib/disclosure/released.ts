declare const releasedBrand: unique symbol;

/**
 * A value that has passed the gate. The brand exists only for the compiler: it reads as a plain
 * `T`, but a plain `T` cannot stand in for it, and only `server/release` may cast to it.
 */
export type Released<T> = T & { readonly [releasedBrand]: true };
