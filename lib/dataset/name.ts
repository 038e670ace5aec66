import { z } from 'zod';

/** A study file names its dataset by this, so it is kept easy to type. */
export const datasetNameSchema = z
  .string()
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{N} ._-]{0,59}$/u,
    'may hold up to 60 letters, digits, spaces, dots, hyphens and underscores',
  );
