import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { withAnswer, type Answers } from '@/lib/dataset/answers';
import { datasetNameSchema } from '@/lib/dataset/name';
import { api, client, refresh, type Outputs } from '../api/client';
import { useAction } from '../api/use-action';

export type Upload = Outputs['listUploads'][number];

export interface Answering {
  answers: Answers;
  answer(path: string[], value: unknown): void;
}

const PAUSE_MS = 400;

/**
 * What an admin has said about an upload. Each change checks the files again, so what the page
 * shows is what an import would do, and the answers outlast a reload.
 */
export function useDraft(upload: Upload) {
  const { uploadId, source, newVersion } = upload;
  const [answers, setAnswers] = useState<Answers>(upload.answers);
  const [name, setName] = useState(upload.name);
  const [openReason, setOpenReason] = useState(upload.openReason);
  const request = { uploadId, source, newVersion, answers, openReason, name: name.trim() };

  // One at a time, so that the last to be sent is the last to arrive.
  const sending = useRef<Promise<unknown>>(Promise.resolve());
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const inTurn = async (send: () => Promise<unknown>) => {
    clearTimeout(timer.current);
    await (sending.current = sending.current.then(send, send));
    await refresh(api.listUploads);
  };

  const check = useAction(() => {
    const isNamed = datasetNameSchema.safeParse(request.name).success;
    return inTurn(() =>
      client.checkUpload.mutate({ ...request, name: isNamed ? request.name : upload.name }),
    );
  });
  const start = useAction(() => inTurn(() => client.startImport.mutate(request)));
  const discard = useAction(() => inTurn(() => client.discardUpload.mutate({ uploadId })));

  // The protection decides which spellings may be shown, and the name is kept for a reload.
  const wanted = JSON.stringify([answers, openReason, request.name]);
  const sent = useRef(wanted);
  const checkNow = useEffectEvent(() => {
    sent.current = wanted;
    check.mutate();
  });
  useEffect(() => {
    if (wanted === sent.current) return;
    timer.current = setTimeout(() => checkNow(), PAUSE_MS);
    return () => clearTimeout(timer.current);
  }, [wanted]);

  const answer = (path: string[], value: unknown) =>
    setAnswers((current) => withAnswer(current, path, value));
  return { answers, answer, name, setName, openReason, setOpenReason, check, start, discard };
}
