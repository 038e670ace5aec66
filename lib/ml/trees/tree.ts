export interface TreeSettings {
  maxLeaves: number;
  maxDepth?: number;
  /** Shrinks each leaf's value towards zero. */
  l2: number;
}

export interface Branch {
  feature: number;
  /** 1 for each of the feature's bins that goes left. It serves numbers, levels and missing alike. */
  goesLeft: Uint8Array;
  left: TreeNode;
  right: TreeNode;
}

export interface TreeNode {
  /** The Newton step for the training rows that reach this node. */
  value: number;
  /** How many training rows reach it. */
  cover: number;
  /** Null on a leaf. */
  branch: Branch | null;
}

export interface Leaf {
  node: TreeNode;
  rows: Int32Array;
}

/** Sends rows down a tree, all at once, which is several times faster than one by one. */
export function routeRows(
  root: TreeNode,
  features: { bins: Uint8Array }[],
  rows: Int32Array,
): Leaf[] {
  const spare = new Int32Array(rows.length);
  const descend = (node: TreeNode, reached: Int32Array): Leaf[] => {
    if (!node.branch) return [{ node, rows: reached }];
    const { feature, goesLeft, left, right } = node.branch;
    const leftCount = partitionRows(reached, features[feature]!.bins, goesLeft, spare);
    return [
      ...descend(left, reached.subarray(0, leftCount)),
      ...descend(right, reached.subarray(leftCount)),
    ];
  };
  return descend(root, rows.slice());
}

/** Moves the rows that go left to the front, keeping their order, and counts them. */
export function partitionRows(
  rows: Int32Array,
  bins: Uint8Array,
  goesLeft: Uint8Array,
  spare: Int32Array,
): number {
  let leftCount = 0;
  for (let place = 0; place < rows.length; place++) {
    // Writing to both sides spares the processor a branch that it could not predict.
    const row = rows[place]!;
    rows[leftCount] = row;
    spare[place - leftCount] = row;
    leftCount += goesLeft[bins[row]!]!;
  }
  rows.set(spare.subarray(0, rows.length - leftCount), leftCount);
  return leftCount;
}
