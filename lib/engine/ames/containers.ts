// Section 4's rule for "what is a zone". The parsed source, the live page and the translator all walk with it.

export const CONTAINER_TAGS: ReadonlySet<string> = new Set(
  'div main nav header footer aside article section form search figure details summary dialog'.split(' '),
);

const EXCLUDED_TAGS: ReadonlySet<string> = new Set('script style noscript iframe canvas svg template'.split(' '));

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

const NODES_PER_STEP = 500;

/** Yields now and then, so that a live page stays responsive. It keeps its own stack, so depth is no limit. */
export function* walkInSteps<Node>(root: Node, tree: Tree<Node>, visitor: Visitor<Node>): Generator<void> {
  const stack: Frame<Node>[] = [];
  let frame: Frame<Node> | undefined = {
    node: root,
    tag: '',
    zone: NO_ZONE,
    opens: false,
    children: tree.children(root),
    next: 0,
  };
  let zones = 0;
  let visited = 0;
  while (frame) {
    const node: Node | undefined = frame.children[frame.next++];
    if (node === undefined) {
      if (stack.length) visitor.leave?.(frame.node, frame.tag, frame.zone, frame.opens);
      frame = stack.pop();
      continue;
    }
    if (++visited % NODES_PER_STEP === 0) yield;
    const tag = tree.tag(node);
    if (tag === null) {
      const text = tree.text(node);
      if (text) visitor.text(node, text, frame.zone);
      continue;
    }
    const opens = CONTAINER_TAGS.has(tag);
    const zone: number = opens ? zones++ : frame.zone;
    visitor.enter(node, tag, zone, opens);
    stack.push(frame);
    frame = { node, tag, zone, opens, children: EXCLUDED_TAGS.has(tag) ? [] : tree.children(node), next: 0 };
  }
}

export function walk<Node>(root: Node, tree: Tree<Node>, visitor: Visitor<Node>): void {
  const steps = walkInSteps(root, tree, visitor);
  while (!steps.next().done);
}
