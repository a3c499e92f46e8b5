import { readPageDeclaration } from '../ames/page-declaration';
import { readTuple, sameStatement } from '../ames/policy';
import { inlineStatement } from '../ames/snippets';
import { UNPAIRED } from '../compare/align';
import { nearestServedZones } from '../compare/live';
import { locate } from '../parse/page';
import { type Scripted, withinContent } from '../resolve/deployment';
import { code, countOf, listOf } from '../words/phrases';
import type { Rule } from './rule';

const OTHER_CAUSES = 'Your sign-in or a cache can cause this too.';

interface Change {
  kind: 'added' | 'removed' | 'moved' | 'renamed';
  /** The served zone that changed, or the nearest one around an added container. */
  zone: number;
}

function containerChanges({ page, live, match }: Scripted): Change[] {
  const changes: Change[] = match.moved.map((zone) => ({ kind: 'moved', zone }));
  page.outline.containers.forEach(({ name }, zone) => {
    const inTab = live.outline.containers[match.liveOf[zone] ?? UNPAIRED];
    if (inTab?.name !== name) changes.push({ kind: inTab ? 'renamed' : 'removed', zone });
  });
  for (const [index, zone] of nearestServedZones(live.outline.containers, match).entries())
    if (match.servedOf[index] === UNPAIRED) changes.push({ kind: 'added', zone });
  return changes;
}

function contentChanges(scripted: Scripted): Change[] {
  const inContent = withinContent(scripted);
  return containerChanges(scripted).filter(({ zone }) => inContent[zone]);
}

function describe(changes: Change[]): string {
  const kinds = ['added', 'removed', 'moved', 'renamed'] as const;
  const counts = kinds.map((kind) => ({ kind, count: changes.filter((change) => change.kind === kind).length }));
  return listOf(counts.filter(({ count }) => count).map(({ kind, count }) => `${kind} ${countOf(count, 'container')}`));
}

const lacksFlag = ({ manifest }: Scripted): boolean => manifest?.dynamicDom === false;

export const scriptRules: Rule<Scripted>[] = [
  {
    id: 'scripts-change-policy',
    title: 'Your browser shows a policy that agents are not served',
    severity: 'warning',
    section: '6.1',
    file: 'page',
    widens: true,
    *check({ page, live, match, declaration }) {
      const fix = `Put the policy in the HTML that the server sends: agents need not run scripts. ${OTHER_CAUSES}`;
      const [served, shown] = [declaration.stated, readPageDeclaration(live.outline).stated];
      if (served && shown ? !sameStatement(served, shown) : served !== shown) {
        const [before, after] = [served, shown].map((stated) =>
          stated ? code(inlineStatement(stated)) : 'no valid policy',
        );
        const [reading] = declaration.readings;
        yield {
          message: `The served HTML declares ${before}, but the page in your browser declares ${after}.`,
          fix,
          at: reading && locate(page, reading.tag),
        };
      }
      for (const [index, container] of live.outline.containers.entries()) {
        const zone = match.servedOf[index] ?? UNPAIRED;
        const original = page.outline.containers[zone];
        const [before, after] = [original, container].map((seen) => readTuple(seen?.override ?? null));
        if (before === after) continue;
        yield {
          message: `In your browser ${code(container.name)} has ${after ? `the override ${code(after)}` : 'no override'}, but the served HTML has ${before ? code(before) : original ? 'none there' : 'no such container'}.`,
          fix,
          at: original && locate(page, original),
          zone,
        };
      }
    },
  },
  {
    id: 'dynamic-dom-missing',
    title: 'Scripts change the content zone without dynamic_dom',
    severity: 'warning',
    section: '3.3',
    file: 'exchange',
    *check(scripted) {
      const changes = lacksFlag(scripted) ? contentChanges(scripted) : [];
      if (!changes.length) return;
      yield {
        message: `Scripts ${describe(changes)} in the content zone, and the manifest does not say so. ${OTHER_CAUSES}`,
        fix: 'Add this field under `content`.',
        replacement: '  dynamic_dom: true',
        at: scripted.manifest?.yaml.keySpan(['content', 'dynamic_dom']),
        zone: changes[0]?.zone,
      };
    },
  },
  {
    id: 'dynamic-dom-unneeded',
    title: 'dynamic_dom is set, but nothing changed',
    severity: 'note',
    section: '3.3',
    file: 'exchange',
    *check(scripted) {
      const manifest = scripted.manifest;
      if (!manifest?.dynamicDom || contentChanges(scripted).length) return;
      yield {
        message: '`dynamic_dom` is true, but scripts have not changed the content zone’s containers so far.',
        fix: 'Keep it if they do so later or for other visitors. Otherwise remove it.',
        at: manifest.yaml.valueSpan(['content', 'dynamic_dom']),
      };
    },
  },
  {
    id: 'scripts-change-containers',
    title: 'Scripts have changed the page’s containers',
    severity: 'note',
    section: '4',
    file: 'page',
    *check(scripted) {
      if (scripted.answer.layer === null) return;
      const reported = lacksFlag(scripted) ? withinContent(scripted) : [];
      const changes = containerChanges(scripted).filter(({ zone }) => !reported[zone]);
      if (!changes.length) return;
      yield {
        message: `Since the page was served, scripts have ${describe(changes)}. ${OTHER_CAUSES}`,
        fix: 'Nothing needs to change: zones and markers follow the served HTML.',
      };
    },
  },
];
