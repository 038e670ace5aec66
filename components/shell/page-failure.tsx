'use client';

import { Doorway } from '../account/doorway';
import { reloadAt } from '../api/auth';
import { Button } from '../ui/button';

export function PageFailure() {
  return (
    <Doorway title="This page could not be shown" lead="Your saved work is safe.">
      <div className="flex gap-2">
        <Button look="primary" onClick={() => window.location.reload()}>
          Reload the page
        </Button>
        <Button onClick={() => reloadAt('/')}>Go to Home</Button>
      </div>
    </Doorway>
  );
}
