import { attribute } from '../../parse/html';
import type { Recogniser } from '../content';
import { ancestors, classOf } from '../nearby';

const CALLOUT_CLASS =
  /(?:^|\s)(?:(?:[a-z]+-)?(?:admonition|callout)|admonitionblock|custom-block|markdown-alert|alert|notice|note|tip|hint|warning|caution|danger|starlight-aside)(?:\s|$)/;

/** No marker ends a container, so a callout is written as a quote. Its text then cannot run on into what follows. */
export const readCallout: Recogniser = (node, { content }) => {
  if (!CALLOUT_CLASS.test(classOf(node)) && attribute(node, 'role') !== 'note') return;
  const [parent] = ancestors(node, 1);
  if (!parent || !content.of(parent)?.isCallout) content.treat(node, { isCallout: true });
};
