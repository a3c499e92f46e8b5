import type { MouseEvent } from 'react';

/** The second half of a double click may land on a button that the first half put there. It is passed over. */
export function onSingleClick(act: () => unknown): (event: MouseEvent) => void {
  return ({ detail }) => {
    if (detail < 2) act();
  };
}
