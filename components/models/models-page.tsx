'use client';

import { useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { useRef, useState } from 'react';
import { api } from '../api/client';
import { Button } from '../ui/button';
import { Empty } from '../ui/card';
import { Loaded } from '../ui/loaded';
import { Page } from '../ui/page-frame';
import { ModelCard } from './model-card';
import { ModelForm } from './model-form';
import { Restrictions } from './restrictions';
import { TokenUse } from './token-use';

export function ModelsPage() {
  const query = useQuery(api.listModels.queryOptions());
  const [isAdding, setAdding] = useState(false);
  const [addedId, setAddedId] = useState<string>();
  const addButton = useRef<HTMLButtonElement>(null);
  return (
    <Page
      title="Language models"
      lead="A model proposes plans, cohorts and wording. Studies use the default, and every step also works without one."
      action={
        <Button ref={addButton} look="primary" icon={Plus} onClick={() => setAdding(true)}>
          Add a model
        </Button>
      }
    >
      {isAdding && (
        <ModelForm
          onSaved={(modelId) => {
            setAdding(false);
            setAddedId(modelId);
          }}
          onCancel={() => {
            setAdding(false);
            addButton.current?.focus();
          }}
        />
      )}
      <Loaded query={query}>
        {(models) => (
          <>
            {models.length === 0 && !isAdding && (
              <Empty title="No language model is connected">
                Add one from Anthropic, OpenAI or Azure OpenAI, or one that you run yourself with
                Ollama, llama.cpp or vLLM.
              </Empty>
            )}
            {models.map((model) => (
              <ModelCard
                key={model.id}
                model={model}
                models={models}
                isNew={model.id === addedId}
              />
            ))}
            <Restrictions models={models} />
            <TokenUse />
          </>
        )}
      </Loaded>
    </Page>
  );
}
