import { MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from '@/lib/people/roles';
import { TextField } from '../ui/field';

export function NewPasswordField({ label }: { label: string }) {
  return (
    <TextField
      label={label}
      hint={`At least ${MIN_PASSWORD_LENGTH} characters.`}
      name="password"
      type="password"
      autoComplete="new-password"
      minLength={MIN_PASSWORD_LENGTH}
      maxLength={MAX_PASSWORD_LENGTH}
      required
    />
  );
}

export function AccountFields({ passwordLabel }: { passwordLabel: string }) {
  return (
    <>
      <TextField label="Full name" name="name" maxLength={100} required />
      <TextField label="E-mail" name="email" type="email" required />
      <NewPasswordField label={passwordLabel} />
    </>
  );
}

export function readAccount(field: (name: string) => string) {
  return { name: field('name'), email: field('email'), password: field('password') };
}
