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

/** `columns` holds each feature's bin for every row. */
export function leafOf(root: TreeNode, columns: Uint8Array[], row: number): TreeNode {
  let node = root;
  while (node.branch !== null) {
    const { feature, goesLeft, left, right } = node.branch;
    node = goesLeft[columns[feature]![row]!] === 1 ? left : right;
  }
  return node;
}
