'use client';

import { Doorway } from '../account/doorway';
import { Button } from '../ui/button';

export function PageFailure() {
  return (
    <Doorway title="This page could not be shown" lead="Your saved work is safe.">
      <Button onClick={() => window.location.reload()}>Reload the page</Button>
    </Doorway>
  );
}
