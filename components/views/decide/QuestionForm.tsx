import type { ReactNode } from 'react';
import { ACTIONS, type AccessRequest } from '../../../lib/engine/decide/request';
import { Select, TextField } from '../../ui/fields';
import type { Question } from './question';

const PURPOSES = [
  ['search', 'Route people to the page'],
  ['answer', 'Answer one request'],
  ['prefetch', 'Fetch ahead or on a schedule'],
  ['reuse', 'Keep for later requests'],
  ['training', 'Develop a model'],
] as const;
const UNKNOWN = ['unknown', 'Not known'] as const;
const FACTS = [['yes', 'Yes'], ['no', 'No'], UNKNOWN] as const;

interface QuestionFormProps {
  question: Question;
  request: AccessRequest;
  onChange(question: Question): void;
}

export function QuestionForm({ question, request, onChange }: QuestionFormProps): ReactNode {
  const bind = <Key extends keyof Question>(
    key: Key,
  ): { value: Question[Key]; onChange(value: Question[Key]): void } => ({
    value: question[key],
    onChange: (value) => onChange({ ...question, [key]: value }),
  });
  return (
    <div className="grid grid-cols-[repeat(auto-fit,minmax(140px,1fr))] items-end gap-2">
      <TextField label="On behalf of" {...bind('subject')} />
      <TextField label="Task, in words" {...bind('task')} />
      <Select label="Action" options={ACTIONS.map((action) => [action, action] as const)} {...bind('action')} />
      <Select label="Purpose" options={PURPOSES} {...bind('purpose')} />
      <TextField label="Destination: user, internal or an address" {...bind('destination')} />
      <TextField label="Retention: seconds or indefinite" {...bind('retention')} />
      <TextField label="Copies kept" placeholder="raw_content" {...bind('scope')} />
      <Select label="Serves later requests" options={FACTS} {...bind('reusedLater')} />
      <TextField label="Attribution given" placeholder="source_url" {...bind('attribution')} />
      <Select label="Commercial use" options={FACTS} {...bind('commercial')} />
      <Select label="Authenticated" options={FACTS} {...bind('authenticated')} />
      <Select
        label="Its user asked for this"
        options={[['granted', 'Yes'], ['revoked', 'Withdrawn'], UNKNOWN]}
        {...bind('grant')}
      />
      <Select
        label="The server lets it in"
        options={[['granted', 'Yes'], ['refused', 'No'], UNKNOWN]}
        {...bind('authorization')}
      />
      <TextField label="Content version" {...bind('version')} value={request.resource.version ?? ''} />
      <TextField label="Policy revision" {...bind('revision')} value={request.evidence.policyRevision ?? ''} />
    </div>
  );
}
