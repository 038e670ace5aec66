import { X } from 'lucide-react';
import { useEffect, useId, useRef, type ReactNode } from 'react';
import { IconButton } from './button';

interface DialogProps {
  title: string;
  wide?: boolean;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is mounted. */
export function Dialog({ title, wide, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const headingId = useId();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      aria-labelledby={headingId}
      onClose={onClose}
      className={`mx-auto mt-[5vh] max-h-[90vh] space-y-4 rounded-xl border border-line bg-white p-5 text-ink shadow-xl backdrop:bg-ink/40 ${wide ? 'w-[min(54rem,94vw)]' : 'w-[min(44rem,94vw)]'}`}
    >
      <div className="flex items-start justify-between gap-4">
        <h2 id={headingId} className="text-base font-semibold">
          {title}
        </h2>
        <IconButton icon={X} label="Close" onClick={() => dialog.current?.close()} />
      </div>
      {children}
    </dialog>
  );
}
