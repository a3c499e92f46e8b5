import robotsParser from 'robots-parser';

export interface RobotsLine {
  /** In lower case. */
  key: string;
  value: string;
  line: number;
  /** The user agents of its group, in lower case. Empty before the first group. */
  agents: ReadonlySet<string>;
}

export interface Access {
  allowed: boolean;
  /** The rule that decides, unless none matches. */
  rule: { line: number; text: string } | null;
}

export interface Robots {
  /** Every line but the groups' own, since robots-parser drops those that it does not know. */
  lines: RobotsLine[];
  access(url: string, agent: string): Access;
}

const ANY_SITE = 'https://site.invalid';

/** robots-parser answers only for its own origin, and the caller has already settled which site a URL is on. */
function onAnySite(url: string): string {
  const { pathname, search } = new URL(url);
  return `${ANY_SITE}${pathname}${search}`;
}

export function parseRobots(text: string): Robots {
  const rows = text.split(/\r\n?|\n/).map((row) => row.replace(/#.*/s, '').trim());
  const lines: RobotsLine[] = [];
  let agents = new Set<string>();
  let inHeading = false;
  for (const [index, row] of rows.entries()) {
    const colon = row.indexOf(':');
    if (colon < 0) continue;
    const [key, value] = [row.slice(0, colon).trim().toLowerCase(), row.slice(colon + 1).trim()];
    if (key === 'user-agent') {
      if (!inHeading) agents = new Set();
      agents.add(value.toLowerCase().replace(/\/.*/s, '').trim());
    } else lines.push({ key, value, line: index + 1, agents });
    inHeading = key === 'user-agent';
  }

  // robots-parser copies each rule for each agent of its group, so it is given one agent's rules at a time.
  const parsed = new Map<string, { rules: RobotsLine[]; parser: ReturnType<typeof robotsParser> }>();
  function rulesFor(agent: string): RobotsLine[] {
    const name = agents.has(agent) || lines.some((line) => line.agents.has(agent)) ? agent : '*';
    return lines.filter((line) => line.agents.has(name) && (line.key === 'allow' || line.key === 'disallow'));
  }
  return {
    lines,
    access(url, agent): Access {
      const rules = parsed.get(agent)?.rules ?? rulesFor(agent.toLowerCase());
      const parser =
        parsed.get(agent)?.parser ??
        robotsParser(ANY_SITE, ['User-agent: *', ...rules.map(({ key, value }) => `${key}: ${value}`)].join('\n'));
      parsed.set(agent, { rules, parser });
      const rule = rules[parser.getMatchingLineNumber(onAnySite(url), '*') - 2];
      return {
        allowed: rule?.key !== 'disallow',
        rule: rule ? { line: rule.line, text: rows[rule.line - 1] ?? '' } : null,
      };
    },
  };
}

/** Matches a path pattern with robots.txt's `*` and `$`, which TDMRep and Content-Usage borrow. */
export function matchesPattern(pattern: string, url: string): boolean {
  return !parseRobots(`User-agent: *\nDisallow: ${pattern.replace(/[\r\n]/g, '')}`).access(url, '*').allowed;
}
