// Everything that `init` asks. Only this file knows the prompt library.
import type { Readable, Writable } from 'node:stream';
import { confirm, isCancel, log, select, text } from '@clack/prompts';
import { NOTHING_GRANTED, permits, type Tuple, tupleOf, USES, type Use } from '../../engine/ames/policy';
import { describePolicy, USE_WORDS } from '../../engine/words/uses';
import { UsageError } from '../errors';
import { printableLine } from '../output/printable';

function answered<Answer>(answer: Answer): Exclude<Answer, symbol> {
  if (isCancel(answer)) throw new UsageError('Stopped. Nothing was written.');
  return answer as Exclude<Answer, symbol>;
}

export class Questions {
  constructor(private readonly streams: { input: Readable; output: Writable }) {}

  async folder(folders: string[]): Promise<string> {
    const options = folders.map((value) => ({ value }));
    return answered(await select({ ...this.streams, message: 'Which folder do you publish?', options }));
  }

  /** Enter alone takes the guess. `faultIn` says what is wrong with an answer. */
  async line(message: string, guess: string | null, faultIn: (answer: string) => string | undefined): Promise<string> {
    const shown = printableLine(guess ?? '');
    const validate = (answer = ''): string | undefined => faultIn(answer.trim() || shown);
    const answer = await text({ ...this.streams, message, placeholder: shown, defaultValue: shown, validate });
    return answered(answer).trim() || shown;
  }

  async yesOrNo(message: string, initialValue: boolean): Promise<boolean> {
    return answered(await confirm({ ...this.streams, message, initialValue }));
  }

  /** Each answer starts at no, unless the site already says yes. */
  async policy(start: Tuple | null): Promise<Tuple> {
    const said = start ? `\nThe answers start from what your site already says. ${describePolicy(start)}` : '';
    log.info(`What may automated systems, such as search engines and AI, do with a page?${said}`, this.streams);
    const granted = new Set<Use>();
    for (const use of USES) {
      const { plain, meaning } = USE_WORDS[use];
      const question = `${plain}: may they ${meaning.charAt(0).toLowerCase()}${meaning.slice(1, -1)}?`;
      if (await this.yesOrNo(question, permits(start ?? NOTHING_GRANTED, use))) granted.add(use);
    }
    return tupleOf((use) => granted.has(use));
  }
}
