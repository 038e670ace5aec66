import { z } from 'zod';

export const TLS_MODES = ['verify-full', 'verify-ca', 'require', 'disable'] as const;
export type TlsMode = (typeof TLS_MODES)[number];

export const TLS_WORDS: Record<TlsMode, string> = {
  'verify-full': 'Encrypted; check the certificate and the host’s name',
  'verify-ca': 'Encrypted; check the certificate only',
  require: 'Encrypted; do not check who answers',
  disable: 'Not encrypted',
};

/** Never a path, which the driver would take for one of this machine's own sockets. */
const HOST = /^(?:\w[\w.-]*|[\da-f:.]*:[\da-f:.]*:[\da-f:.]*)$/i;

const name = z.string().trim().min(1, 'is needed').max(63);

export const passwordSchema = z.string().max(4000);

export const addressSchema = z.object({
  host: z
    .string()
    .trim()
    .max(253)
    .regex(HOST, 'must be a host name or an IP address alone, such as db.example.org'),
  port: z.int().min(1).max(65535),
  database: name,
  user: name,
  tls: z.enum(TLS_MODES),
  /** The certificate, as PEM, of the authority that signed the server's. */
  ca: z
    .string()
    .max(100_000)
    .regex(/-----BEGIN CERTIFICATE-----/, 'must be a certificate in PEM form')
    .refine((text) => !text.includes('PRIVATE KEY'), 'holds a private key, which is never needed')
    .optional(),
});

export const loginSchema = addressSchema.extend({ password: passwordSchema });

export const timeZoneSchema = z
  .string()
  .trim()
  .regex(/^[\w/+-]{1,64}$/, 'must be a name such as UTC or Europe/London');

export type Address = z.output<typeof addressSchema>;
export type Login = z.output<typeof loginSchema>;

export const COULD_WRITE =
  'This database user could change or create tables in the schema. Wardlab reads only in read-only transactions, but a user with SELECT alone is safer.';
