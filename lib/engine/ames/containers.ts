// Section 4's rule for "what is a zone". The parsed source, the tab's page and the translator all walk with it.

export const CONTAINER_TAGS: ReadonlySet<string> = new Set(
  'div main nav header footer aside article section form search figure details summary dialog'.split(' '),
);

const EXCLUDED_TAGS = 'script style noscript iframe canvas svg template'.split(' ');

const ROLES = new Map<string, 'container' | 'excluded'>([
  ...[...CONTAINER_TAGS].map((tag) => [tag, 'container'] as const),
  ...EXCLUDED_TAGS.map((tag) => [tag, 'excluded'] as const),
]);

export const NODES_PER_STEP = 1000;

export function isZoneName(name: string): boolean {
  return /^[a-z0-9-]+$/.test(name);
}

export function zoneName(tag: string, label: string | null): string {
  return label ? label.toLowerCase().replace(/[^a-z0-9-]+/g, '-') : tag;
}

/** How to read one kind of tree. */
export interface Tree<Node> {
  children(node: Node): readonly Node[];
  /** Null unless the node is an element. Elements of other namespaces never bear an HTML tag's name. */
  tag(node: Node): string | null;
  text(node: Node): string | null;
  attribute(node: Node, name: string): string | null;
}

export const NO_ZONE = -1;

/** `zone` is the index, in tree order, of the nearest container: the element itself when `opens` is set. */
export interface Visitor<Node> {
  enter(node: Node, tag: string, zone: number, opens: boolean): void;
  leave?(node: Node, tag: string, zone: number, opens: boolean): void;
  text(node: Node, text: string, zone: number): void;
}

interface Frame<Node> {
  node: Node;
  tag: string;
  zone: number;
  opens: boolean;
  children: readonly Node[];
  next: number;
}

/** It keeps its own stack, so depth is no limit. */
export class Walk<Node> {
  private readonly stack: Frame<Node>[] = [];
  private frame: Frame<Node> | undefined;
  private zones = 0;

  constructor(
    root: Node,
    private readonly tree: Tree<Node>,
    private readonly visitor: Visitor<Node>,
  ) {
    this.frame = { node: root, tag: '', zone: NO_ZONE, opens: false, children: tree.children(root), next: 0 };
  }

  /** Visits up to so many nodes, so that a tab can stay responsive. False once there are none left. */
  advance(nodes: number): boolean {
    const { stack, tree, visitor } = this;
    let { frame } = this;
    for (let visited = 0; frame && visited < nodes; visited++) {
      if (frame.next >= frame.children.length) {
        if (stack.length) visitor.leave?.(frame.node, frame.tag, frame.zone, frame.opens);
        frame = stack.pop();
        continue;
      }
      const node = frame.children[frame.next++] as Node;
      const tag = tree.tag(node);
      if (tag === null) {
        const text = tree.text(node);
        if (text) visitor.text(node, text, frame.zone);
        continue;
      }
      const role = ROLES.get(tag);
      const opens = role === 'container';
      const zone: number = opens ? this.zones++ : frame.zone;
      visitor.enter(node, tag, zone, opens);
      stack.push(frame);
      frame = { node, tag, zone, opens, children: role === 'excluded' ? [] : tree.children(node), next: 0 };
    }
    this.frame = frame;
    return frame !== undefined;
  }
}

export function walk<Node>(root: Node, tree: Tree<Node>, visitor: Visitor<Node>): void {
  const steps = new Walk(root, tree, visitor);
  while (steps.advance(NODES_PER_STEP));
}
