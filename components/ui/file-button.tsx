'use client';

import { useRef, type ComponentProps } from 'react';
import { Button } from './button';

interface FileButtonProps extends ComponentProps<typeof Button> {
  accept?: string;
  folder?: boolean;
  onFiles(files: File[]): void;
}

export function FileButton({ accept, folder, onFiles, ...props }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...props} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        {...(folder ? { webkitdirectory: '' } : {})}
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          // So that choosing the same file again, once corrected, counts as a change.
          target.value = '';
        }}
      />
    </>
  );
}
