import { Doorway } from '../account/doorway';
import { ButtonLink } from '../ui/button';

export function NotFound() {
  return (
    <Doorway title="There is no such page" lead="The address may be mistyped, or out of date.">
      <ButtonLink href="/">Go to Home</ButtonLink>
    </Doorway>
  );
}
