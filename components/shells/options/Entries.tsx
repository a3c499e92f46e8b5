import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../ui/Button';

interface EntriesProps {
  /** What the list holds, which tells its buttons from those of another list. */
  of: string;
  entries: [key: string, content: ReactNode][];
  onRemove(key: string): void;
}

export function Entries({ of, entries, onRemove }: EntriesProps): ReactNode {
  return (
    <ul aria-label={of} className="divide-y divide-line rounded-lg border border-line empty:hidden">
      {entries.map(([key, content]) => (
        <li key={key} className="flex items-center justify-between gap-2 py-1 pr-1 pl-3" data-entry={key}>
          {content}
          <Button
            look="quiet"
            icon={Trash2}
            aria-label={`Remove ${typeof content === 'string' ? content : key} from ${of}`}
            title="Remove"
            onClick={() => onRemove(key)}
          />
        </li>
      ))}
    </ul>
  );
}
