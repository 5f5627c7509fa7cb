// A study's tree of moves, where the player stands in it, and the changes that can be undone.
// It knows no rule: every move in it came from the service, or was one that the service offered.

/** @import {Game, Node, Row} from "./types.js" */

export class Study {
  /** @type {string[]} The main line. It is a new array only when it has changed. */
  game = [];
  /** @type {string[]} What the steps go through. Its end may be a line that is only being tried. */
  line = [];
  ply = 0;
  /** Whether it has ever held more than one plain game. */
  annotated = false;
  /** @type {{moves: string[], saved: [Node, Node][], typing?: Node}[]} */
  #history = [];
  #root;
  #ending;
  #onChange;

  /**
   * @param {Game} opened
   * @param {() => void} onChange
   */
  constructor({ rows, moves, ended }, onChange) {
    /** @type {Node[]} */
    const parents = [];
    for (const [depth, move, more] of rows) {
      parents[depth] = { move, children: [], ...more };
      parents[depth - 1]?.children.push(parents[depth]);
    }
    this.#root = parents[0];
    this.#ending = ended && moves.length ? moves : null;
    this.#onChange = onChange;
    this.#findGame();
    this.annotated = rows.length > this.game.length + 1 || rows.some((row) => row[2]);
    this.backToGame(Infinity);
  }

  /** @returns {Row[]} */
  get rows() {
    /** @type {Row[]} */
    const rows = [];
    /** @type {(node: Node, depth: number) => void} */
    const visit = ({ move, children, comment, labels, properties }, depth) => {
      const more = comment || properties ? { comment, labels, properties } : null;
      rows.push(more ? [depth, move, more] : [depth, move]);
      for (const child of children) visit(child, depth + 1);
    };
    visit(this.#root, 0);
    return rows;
  }

  /** The moves that are on the board. */
  get moves() {
    return this.line.slice(0, this.ply);
  }

  /** @returns {Node | undefined} The move on show, unless it is only being tried. */
  get node() {
    return this.along(this.line)[this.ply];
  }

  /** How many moves the line shares with the game. */
  get shared() {
    const fork = this.line.findIndex((move, index) => move !== this.game[index]);
    return fork < 0 ? this.line.length : fork;
  }

  get onBranch() {
    return this.shared < this.line.length;
  }

  get isTrying() {
    return this.along(this.line).length <= this.line.length;
  }

  get canPromote() {
    const nodes = this.along(this.line);
    return nodes.slice(1).some((node, index) => nodes[index].children[0] !== node);
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  /**
   * The root, and a node for each of the moves until one is missing.
   * @param {string[]} moves
   */
  along(moves) {
    const nodes = [this.#root];
    for (const move of moves) {
      const child = nodes[nodes.length - 1].children.find((child) => child.move === move);
      if (!child) break;
      nodes.push(child);
    }
    return nodes;
  }

  /** @param {number} ply */
  goTo(ply) {
    this.ply = Math.max(0, Math.min(this.line.length, ply));
  }

  /** @param {number} [ply] By default, where the branch began. */
  backToGame(ply = this.shared) {
    this.line = this.game;
    this.goTo(ply);
  }

  /**
   * Lay out moves from here without keeping them, and make the first.
   * @param {string[]} moves
   */
  follow(moves) {
    this.#stand([...this.moves, ...moves], this.ply + 1);
  }

  /** @param {string} cell A move to make and keep. */
  play(cell) {
    const moves = [...this.moves, cell];
    if (this.line[this.ply] === cell && this.along(moves).length > moves.length) this.ply++;
    else {
      this.add([{ moves }], !this.#ending && !this.onBranch && this.ply === this.game.length);
      this.#stand(moves);
    }
  }

  /**
   * @param {{moves: string[], comment?: string}[]} lines Each from the start, as one change.
   * @param {boolean} isPlain Whether this is only the game's next move.
   */
  add(lines, isPlain = false) {
    const isNew = (/** @type {typeof lines[0]} */ { moves, comment = "" }) => {
      const node = this.along(moves)[moves.length];
      return !node || !(node.comment ?? "").includes(comment);
    };
    const news = lines.filter(isNew);
    if (!news.length) return;
    const grow = () => {
      for (const { moves, comment } of news) {
        const node = this.#grow(moves);
        if (comment) node.comment = [node.comment, comment].filter(Boolean).join("\n");
      }
    };
    const touched = news.map(({ moves }) => moves);
    this.#change(touched, grow, isPlain);
  }

  /** @param {string} text The comment on the move on show. One spell of typing is one change. */
  comment(text) {
    const { moves, node } = this;
    if (node && this.#history.at(-1)?.typing === node) {
      node.comment = text;
      return this.#onChange();
    }
    this.#change([moves], () => {
      const node = this.#grow(moves);
      node.comment = text;
      this.#history[this.#history.length - 1].typing = node;
    });
  }

  promote() {
    const nodes = this.along(this.line);
    this.#change([this.line], () => {
      for (const [index, node] of nodes.slice(1).entries()) {
        nodes[index].children = [node, ...nodes[index].children.filter((it) => it !== node)];
      }
    });
  }

  /** Remove the move on show, with all that follows it. */
  delete() {
    const { moves } = this;
    const [parent, node] = this.along(moves).slice(-2);
    this.#change([moves], () => {
      parent.children = parent.children.filter((child) => child !== node);
      this.line = moves.slice(0, -1);
    });
  }

  undo() {
    const change = this.#history.pop();
    if (!change) return;
    for (const [node, before] of change.saved) Object.assign(node, before);
    this.#findGame();
    this.#stand(change.moves.slice(0, this.along(change.moves).length - 1));
    this.#onChange();
  }

  /**
   * @param {string[][]} lines Those whose nodes are about to change.
   * @param {() => void} work
   */
  #change(lines, work, isPlain = false) {
    this.annotated ||= !isPlain;
    /** @type {[Node, Node][]} */
    const saved = [...new Set(lines.flatMap((moves) => this.along(moves)))].map((node) => [
      node,
      { ...node, comment: node.comment }, // Children are replaced, and never changed in place.
    ]);
    this.#history.push({ moves: this.moves, saved });
    work();
    this.#findGame();
    this.#stand(this.line, Math.min(this.ply, this.line.length));
    this.#onChange();
  }

  /** @param {string[]} moves */
  #grow(moves) {
    const nodes = this.along(moves);
    let node = nodes[nodes.length - 1];
    for (const move of moves.slice(nodes.length - 1)) {
      const child = { move, children: [] };
      node.children = [...node.children, child];
      node = child;
    }
    return node;
  }

  /**
   * Take these moves as the line, with their main continuation.
   * @param {string[]} moves
   */
  #stand(moves, ply = moves.length) {
    const isInGame = moves.every((move, index) => move === this.game[index]);
    this.line = isInGame ? this.game : this.#continued(moves);
    this.ply = ply;
  }

  /** @param {string[]} moves */
  #continued(moves) {
    const line = [...moves];
    let node = this.along(moves)[moves.length]?.children[0];
    for (; node; node = node.children[0]) line.push(node.move);
    return line;
  }

  /** A game that was resigned ends there, whatever has been tried after it. */
  #findGame() {
    const line = this.#continued([]);
    const game = this.#ending?.every((move, index) => move === line[index]) ? this.#ending : line;
    if (`${game}` !== `${this.game}`) this.game = game;
  }
}
