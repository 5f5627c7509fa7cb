// Where the player stands in a game: on its own moves, or on a branch that they are trying.

export class Path {
  /** @param {string[]} game */
  constructor(game) {
    this.game = game;
    /** The moves that the steps go through: the game's, or the branch's from the start. */
    this.line = game;
    this.ply = game.length;
  }

  /** The moves that are on the board. */
  get moves() {
    return this.line.slice(0, this.ply);
  }

  /** How many moves the line shares with the game. */
  get shared() {
    const fork = this.line.findIndex((move, index) => move !== this.game[index]);
    return fork < 0 ? this.line.length : fork;
  }

  get onBranch() {
    return this.line !== this.game;
  }

  /** @param {number} ply */
  goTo(ply) {
    this.ply = Math.max(0, Math.min(this.line.length, ply));
  }

  /**
   * Make a move. At the end of the game it lengthens the game, and elsewhere it may branch.
   * @param {string} cell
   */
  play(cell) {
    if (!this.onBranch && this.ply === this.game.length)
      this.line = this.game = [...this.game, cell];
    if (this.line[this.ply] === cell) this.ply++;
    else this.follow([cell]);
  }

  /**
   * Lay out moves from here, and make the first.
   * @param {string[]} moves
   */
  follow(moves) {
    this.line = [...this.moves, ...moves];
    if (this.shared === this.line.length) this.line = this.game;
    this.ply++;
  }

  /** @param {number} [ply] By default, where the branch began. */
  backToGame(ply = this.shared) {
    this.line = this.game;
    this.goTo(ply);
  }
}
