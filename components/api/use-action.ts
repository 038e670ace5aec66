import { useMutation } from '@tanstack/react-query';
import { saveEverything } from './autosaver';

/** Something that a button does. Whatever has been typed is saved first, so it acts on what is seen. */
export function useAction<Input = void, Result = unknown>(act: (input: Input) => Promise<Result>) {
  return useMutation({
    async mutationFn(input: Input) {
      await saveEverything();
      return act(input);
    },
  });
}
